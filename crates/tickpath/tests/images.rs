//! Images and ROS maps.
#![cfg(feature = "ros")]

mod common;

use common::{assert_has, folder, picture, read, ticks};
use image::{ColorType, ImageFormat};
use tickpath::{Body, Level, Overrides, Place};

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

/// An image of one row.
fn encoded(pixels: &[u8], colour: ColorType, format: ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let width = pixels.len() as u32 / u32::from(colour.bytes_per_pixel());
    image::write_buffer_with_format(&mut bytes, pixels, width, 1, colour, format).unwrap();
    bytes.into_inner()
}

fn png(pixels: &[u8], colour: ColorType) -> Vec<u8> {
    encoded(pixels, colour, ImageFormat::Png)
}

/// A ROS map's cells as `.` free, `#` occupied and `?` unknown.
fn states(more: &str, image: &[u8]) -> String {
    let open_level = b"map = { file = 'a.yaml', unknown = 'floor' }";
    let folder = folder(&[("a.yaml", yaml(more).as_bytes()), ("a.pgm", image), ("open.toml", open_level)]);
    let level = Level::load(folder.path().join("a.yaml")).unwrap();
    let open = picture(&Level::load(folder.path().join("open.toml")).unwrap()).unwrap();
    let closed = picture(&level).unwrap();
    let cells = closed.chars().zip(open.chars()).map(|(closed, open)| if closed == open { closed } else { '?' });
    cells.collect()
}

fn rotating() -> Overrides {
    let mut flags = Overrides::default();
    flags.map.rotate = Some(true);
    flags
}

#[test]
fn dark_is_wall() {
    assert_eq!(read(&[("a.pgm", b"P5 4 1 255 \x00\x7f\x80\xff")]), "##..");
    assert_eq!(read(&[("a.pgm", b"P2 3 1 15 0 7 15")]), "##.");
    assert_eq!(read(&[("a.PBM", b"P1 3 1 1 0 1")]), "#.#");
    assert_eq!(read(&[("a.png", &png(&[0, 0, 90, 255, 0, 0, 0, 0, 255, 255, 0, 255], ColorType::Rgba8))]), "#..");
    assert_eq!(read(&[("level.toml", b"map = { file = 'a.pgm', negate = true }"), ("a.pgm", GREYS)]), "..##");
}

#[test]
fn ros_thresholds_and_modes() {
    for (more, expected) in [
        ("", "###."),
        ("free_thresh: 0.25", "###."),
        ("negate: true", ".###"),
        ("mode: scale", "###."),
        ("mode: raw", ".###"),
    ] {
        assert_eq!(read(&[("a.yaml", yaml(more).as_bytes()), ("a.pgm", GREYS)]), expected, "{more}");
    }
    let level = b"map = { file = 'a.yaml', unknown = 'floor' }";
    assert_eq!(read(&[("level.toml", level), ("a.yaml", yaml("").as_bytes()), ("a.pgm", GREYS)]), "#...");
    let see_through = png(&[255, 255, 255, 254], ColorType::La8);
    assert_eq!(read(&[("a.yaml", yaml("image: a.png\nmode: scale").as_bytes()), ("a.png", &see_through)]), ".#");
}

#[test]
fn opacity_does_not_lighten_a_grey_and_any_transparency_is_unknown() {
    for grey in [200, 205] {
        let pixels = [254, 254, 254, 255, grey, grey, grey, 255, 254, 254, 254, 255];
        assert_eq!(states("", &png(&pixels, ColorType::Rgba8)), ".?.");
    }
    let see_through = png(&[255, 255, 255, 254, 0, 254, 0, 255], ColorType::La8);
    assert_eq!(states("", &see_through), ".??#");
    assert_eq!(states("mode: scale", &see_through), ".??#");
    assert_eq!(states("mode: raw", &see_through), "??..");
}

#[test]
fn thresholds_are_inclusive() {
    let extremes = "occupied_thresh: 1.0\nfree_thresh: 0.0\n";
    assert_eq!(states(&format!("{extremes}mode: scale"), b"P2 3 1 255 255 255 0"), "..#");
    // A scale is in whole percentages, so the 254 that savers write for white is free too.
    assert_eq!(states(&format!("{extremes}mode: scale"), b"P2 4 1 255 254 253 2 1"), ".??#");
    assert_eq!(states(extremes, b"P2 4 1 255 255 254 1 0"), ".??#");
    assert_eq!(states("occupied_thresh: 0.8\nfree_thresh: 0.2", b"P2 4 1 255 204 203 52 51"), ".??#");
    assert_eq!(states("mode: raw\nfree_thresh: 0.25", b"P2 5 1 255 25 26 64 65 101"), ".??#?");
}

#[test]
fn grey_is_luma() {
    let pink_red_green = [255, 150, 255, 255, 0, 0, 0, 255, 0];
    assert_eq!(states("", &png(&pink_red_green, ColorType::Rgb8)), "?#?");
    let deep: Vec<u8> = pink_red_green.iter().flat_map(|&byte| [byte, byte]).collect();
    assert_eq!(states("", &png(&deep, ColorType::Rgb16)), "?#?");
}

#[test]
fn bmp_and_jpeg_are_read() {
    let bmp = encoded(&[254, 205, 0], ColorType::L8, ImageFormat::Bmp);
    assert_eq!(states("", &bmp), ".?#");
    assert_eq!(read(&[("a.bmp", &bmp)]), ".##");
    let jpeg = encoded(&[[0; 8], [254; 8]].concat(), ColorType::L8, ImageFormat::Jpeg);
    assert_eq!(states("", &jpeg), "########........");
    for name in ["a.jpg", "a.JPEG"] {
        assert_eq!(read(&[(name, &jpeg)]), "########........");
    }
    assert_has(&read(&[("a.jpg", &jpeg[..jpeg.len() - 4])]), "cut short");
    assert_has(&read(&[("a.bmp", &bmp[..bmp.len() - 4])]), "cut short");
}

#[test]
fn numbers_may_be_quoted() {
    for more in [
        "resolution: \"0.05\"",
        "origin: ['1', '2', '0']",
        "free_thresh: '0.196'",
        "negate: '0'",
        "resolution: !!float 1",
    ] {
        assert_eq!(states(more, GREYS), "#??.");
    }
    assert_eq!(states("negate: 'True'", GREYS), ".?##");
    assert_has(&read(&[("a.yaml", yaml("resolution: 0,05").as_bytes())]), "\"0,05\" is not a number");
}

#[test]
fn a_yaw_of_nan_is_zero() {
    for yaw in ["-nan", "nan", ".nan", ".NaN", "0"] {
        let folder = folder(&[("a.yaml", yaml(&format!("origin: [1, 2, {yaw}]")).as_bytes()), ("a.pgm", GREYS)]);
        let level = Level::load(folder.path().join("a.yaml")).unwrap().start(Place::metres(2.75, 2.25)).goal((3, 0));
        assert_eq!(ticks(&level), Some(0));
    }
    assert_has(&read(&[("a.yaml", yaml("origin: [nan, 0, 0]").as_bytes())]), "`origin` must be three finite");
}

#[test]
fn a_repeated_key_is_named() {
    let error = read(&[("a.yaml", yaml("mode: trinary\nmode: trinary").as_bytes()), ("a.pgm", GREYS)]);
    for part in ["`mode` is given twice", "a.yaml:8:1", "delete one"] {
        assert_has(&error, part);
    }
    assert_eq!(states("mode: trinary", GREYS), "#??.");
}

#[test]
fn a_bad_start_in_metres_is_told_the_nearest_place_that_fits() {
    let image = b"P2 5 3 1  0 0 0 1 1  1 0 0 1 1  0 1 0 0 1";
    let quarter_turn = "origin: [0, 0, 1.5707963267948966]";
    for (more, shape, [x, y], nearest) in [
        ("", "1x1", [1.6, 2.8], "1.25m,2.75m"),
        ("", "1x1", [1.8, 2.6], "1.75m,2.25m"),
        ("", "2x2", [1.75, 2.75], "3m,3m"),
        // The point is on the map, but the body hangs over its edge.
        ("", "2x2", [1.1, 3.4], "3m,3m"),
        (quarter_turn, "2x2", [-0.75, 0.75], "-1m,2m"),
        ("resolution: 0.001", "1x1", [1.0012, 2.0016], "1.0005m,2.0015m"),
    ] {
        let folder = folder(&[("a.yaml", yaml(more).as_bytes()), ("a.pgm", image)]);
        let level = Level::load(folder.path().join("a.yaml")).unwrap().body(Body::new().shape(shape)).goal((4, 0));
        let level = level.overridden(&rotating());
        let error = level.clone().start(Place::metres(x, y)).build().unwrap_err();
        assert_has(error.message(), &format!("{x}m,{y}m"));
        assert_eq!(error.help(), Some(format!("the nearest place where the body fits is {nearest}").as_str()));
        level.clone().start(nearest.parse::<Place>().unwrap()).build().unwrap();

        let too_big = level.body(Body::new().shape("3x3")).start(Place::metres(x, y));
        assert_has(too_big.build().unwrap_err().help().unwrap(), "fits nowhere");
    }
}

#[test]
fn a_facing_given_for_a_drawn_body_says_how_to_turn_it() {
    let error = |level: &Level| level.build().unwrap_err().to_string();
    let mut flags = Overrides::default();
    flags.start = Some((0, 0).into());
    flags.facing = Some("south".into());

    let corner = Level::new("@@.\n@..\n..!").body(Body::new().turn(1)).overridden(&flags);
    assert_has(&error(&corner), "draw it facing east in body.shape");
    let turned = corner.body(Body::new().turn(1).shape("##\n#."));
    assert_eq!(ticks(&turned), Some(2));

    let square = Level::new("@@.\n@@!").body(Body::new().turn(1)).overridden(&flags);
    assert_eq!(ticks(&square), Some(1));

    let bar = Level::new("@@.\n...\n.#.\n.#.\n!#.").body(Body::new().turn(1)).overridden(&flags);
    assert_has(&error(&bar), "to turn it, add --body 2x1");
    flags.body = Some("2x1".into());
    let turned = bar.overridden(&flags);
    assert_eq!(ticks(&turned), Some(3));
}

#[test]
fn metres_count_up_from_the_bottom_left_and_may_turn_with_the_yaw() {
    let image = format!("P2 4 3 255{}", " 254".repeat(12));
    for (origin, start, goal) in
        [("0.0", [1.5, 2.25], [2.75, 3.25]), ("1.5707963267948966", [0.75, 2.5], [-0.25, 3.75])]
    {
        let folder = folder(&[
            ("a.yaml", yaml(&format!("origin: [1.0, 2.0, {origin}]")).as_bytes()),
            ("a.pgm", image.as_bytes()),
        ]);
        let mut flags = rotating();
        flags.cover = Some(tickpath::Cover::Any);
        let level =
            Level::load(folder.path().join("a.yaml")).unwrap().body(Body::new().shape("2x1")).overridden(&flags);
        let level = level.start(Place::metres(start[0], start[1])).goal(Place::metres(goal[0], goal[1]));
        let outcome = Level::from_bytes(&level.to_bytes().unwrap()).unwrap().build().unwrap().solve();
        let plan = outcome.plan().unwrap();
        assert_eq!(
            (plan.start().unwrap().at(), plan.start().unwrap().center_m(), plan.ticks()),
            ((0, 2).into(), Some(start), 4)
        );
    }
}

#[test]
fn broken_files_name_the_cause() {
    let whole = png(&[7; 300], ColorType::L8);
    assert_has(&read(&[("a.png", &whole[..whole.len() - 20])]), "cut short or corrupt");
    assert_has(&read(&[("a.png", b"hello")]), "not a PNG");
    assert_has(&read(&[("a.pgm", b"P5 16000 16000 255 abc")]), "cut short");
    assert_has(&read(&[("a.pgm", b"P5 40000 1 255 abc")]), "limit");
    assert_has(&read(&[("a.yaml", yaml("").as_bytes())]), "a.pgm");
    assert_has(&read(&[("a.yaml", b"image: a.pgm")]), "resolution");
    assert_has(&read(&[("a.yaml", yaml("mode: trinery").as_bytes())]), "did you mean `trinary`?");
    assert_has(
        &read(&[("level.toml", b"map = { file = 'a.pgm', occupied_thresh = 0.5 }"), ("a.pgm", GREYS)]),
        "for ROS maps",
    );
}
