//! Images and ROS maps.
#![cfg(feature = "ros")]

mod common;

use common::{assert_has, folder, read};
use tickpath::{Body, Level, Place};

const GREYS: &[u8] = b"P2 4 1 255 0 100 205 254";

fn yaml(more: &str) -> String {
    let usual = [
        "image: a.pgm",
        "resolution: 0.5",
        "origin: [1.0, 2.0, 0.0]",
        "negate: 0",
        "occupied_thresh: 0.65",
        "free_thresh: 0.196",
    ];
    let kept = usual.iter().filter(|line| !more.contains(line.split(':').next().unwrap()));
    kept.map(|line| format!("{line}\n")).collect::<String>() + more
}

fn png(pixels: &[u8], colour: image::ColorType) -> Vec<u8> {
    let (mut bytes, width) =
        (std::io::Cursor::new(Vec::new()), pixels.len() as u32 / u32::from(colour.bytes_per_pixel()));
    image::write_buffer_with_format(&mut bytes, pixels, width, 1, colour, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn dark_is_wall() {
    assert_eq!(read(&[("a.pgm", b"P5 4 1 255 \x00\x7f\x80\xff")]), "##..");
    assert_eq!(read(&[("a.pgm", b"P2 3 1 15 0 7 15")]), "##.");
    assert_eq!(read(&[("a.PBM", b"P1 3 1 1 0 1")]), "#.#");
    assert_eq!(
        read(&[("a.png", &png(&[0, 0, 90, 255, 0, 0, 0, 0, 255, 255, 0, 255], image::ColorType::Rgba8))]),
        "#.."
    );
    assert_eq!(read(&[("level.toml", b"map = { file = 'a.pgm', negate = true }"), ("a.pgm", GREYS)]), "..##");
}

#[test]
fn ros_thresholds_and_modes() {
    for (more, expected) in [
        ("", "###."),
        ("free_thresh: 0.25", "##.."),
        ("negate: true", ".###"),
        ("mode: scale", "###."),
        ("mode: raw", ".###"),
    ] {
        assert_eq!(read(&[("a.yaml", yaml(more).as_bytes()), ("a.pgm", GREYS)]), expected, "{more}");
    }
    let level = b"map = { file = 'a.yaml', unknown = 'floor' }";
    assert_eq!(read(&[("level.toml", level), ("a.yaml", yaml("").as_bytes()), ("a.pgm", GREYS)]), "#...");
    let see_through = png(&[255, 255, 255, 254], image::ColorType::La8);
    assert_eq!(read(&[("a.yaml", yaml("image: a.png\nmode: scale").as_bytes()), ("a.png", &see_through)]), ".#");

    let folder = folder(&[("a.yaml", yaml("free_thresh: 0.25").as_bytes()), ("a.pgm", GREYS)]);
    assert_has(&Level::load(folder.path().join("a.yaml")).unwrap().info().unwrap().warnings()[0], "grey 205");
}

#[test]
fn metres_count_up_from_the_bottom_left_and_turn_with_the_yaw() {
    let image = format!("P2 4 3 255{}", " 254".repeat(12));
    for (origin, start, goal) in
        [("0.0", [1.5, 2.25], [2.75, 3.25]), ("1.5707963267948966", [0.75, 2.5], [-0.25, 3.75])]
    {
        let folder = folder(&[
            ("a.yaml", yaml(&format!("origin: [1.0, 2.0, {origin}]")).as_bytes()),
            ("a.pgm", image.as_bytes()),
        ]);
        let level = Level::load(folder.path().join("a.yaml")).unwrap().body(Body::new().shape("2x1"));
        let level = level.start(Place::metres(start[0], start[1])).goal(Place::metres(goal[0], goal[1]));
        let outcome = Level::from_bytes(&level.to_bytes().unwrap()).unwrap().build().unwrap().solve();
        let plan = outcome.plan().unwrap();
        assert_eq!((plan.start().at(), plan.start().center_m(), plan.ticks()), ((0, 2).into(), Some(start), 4));
    }
}

#[test]
fn broken_files_name_the_cause() {
    let whole = png(&[7; 300], image::ColorType::L8);
    assert_has(&read(&[("a.png", &whole[..whole.len() - 20])]), "cut short or corrupt");
    assert_has(&read(&[("a.png", b"hello")]), "not a PNG");
    assert_has(&read(&[("a.pgm", b"P5 16000 16000 255 abc")]), "cut short");
    assert_has(&read(&[("a.pgm", b"P5 40000 1 255 abc")]), "limit");
    assert_has(&read(&[("a.yaml", yaml("").as_bytes())]), "a.pgm");
    assert_has(&read(&[("a.yaml", b"image: a.pgm")]), "resolution");
    assert_has(&read(&[("a.yaml", yaml("mode: trinery").as_bytes())]), "did you mean `trinary`?");
    assert_has(
        &read(&[("level.toml", b"map = { file = 'a.pgm', unknown = 'floor' }"), ("a.pgm", GREYS)]),
        "for ROS maps",
    );
}
