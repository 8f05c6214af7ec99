//! An output holds all that safety needs, and harms no other file.

use crate::folder::Folder;

#[test]
fn a_name_is_no_formula_wherever_a_spreadsheet_splits() {
    let item = |name: &str| format!("[[item]]\nname = {name:?}\nat = [1, 0]\n");
    let items = ["a", "=1+1", "b; \"@c", "\t=2+2", "-3+4"].map(item).concat();
    let folder = Folder::new().with("level.toml", format!("map = '@.!'\n{items}"));
    assert_eq!(folder.run("solve level.toml -o o.csv").code, 0);
    let csv = folder.read("o.csv");
    assert!(csv.contains(r#","a;'=1+1;b;' ""@c;\t=2+2;'-3+4""#), "{csv}");
    for cell in csv.split([',', ';', '\t', '\n']) {
        assert!(!cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']), "{cell} in {csv}");
    }
}
