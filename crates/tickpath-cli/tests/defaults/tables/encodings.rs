//! Text that is not in UTF-8.

use encoding_rs::{EUC_KR, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use crate::folder::Folder;

#[test]
fn names_in_an_old_encoding_are_as_written() {
    for (encoding, from, to) in [
        (EUC_KR, "입구", "창고"),
        (WINDOWS_1251, "Ворота", "Склад"),
        (WINDOWS_1252, "Entrée", "Tür"),
        (SHIFT_JIS, "入り口", "倉庫"),
    ] {
        let points = format!("name,x,y\n{from},0,0\n{to},3,0\n");
        let folder = Folder::new().with("map.txt", "....").with("points.csv", encoding.encode(&points).0);
        let matrix = folder.run("matrix map.txt points.csv").output;
        assert_eq!(matrix, format!("from,{from},{to}\n{from},0,3\n{to},3,0\n"));
    }
}

#[test]
fn a_judge_reads_utf_16() {
    let wide: Vec<u8> = "\u{feff}[[0,0,0],[0,0,0]]\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new().with("marked.txt", &wide).with("bare.txt", &wide[2..]);
    assert_eq!(folder.run("judge robot marked.txt").output, "2\n");
    for command in ["solve", "judge robot"] {
        folder.refuses(&format!("{command} bare.txt"), &["no byte-order mark", "UTF-8"]);
    }
}
