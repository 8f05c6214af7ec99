//! What each output shows. The page's script is tested in a browser, from `web/`.
#![cfg(feature = "render")]

mod common;

use common::assert_has;
use tickpath::{Body, Gate, Guard, Item, Level, Plan, Scene};

fn scene(level: Level) -> Scene {
    let world = level.build().unwrap();
    Scene::new(&world, &world.solve())
}

#[test]
fn a_moment_shows_the_body_and_the_clock() {
    let scene =
        scene(Level::new("@@..!\n.....").body(Body::new().turn(1).sideways(None)).guard(Guard::new([(0, 1), (3, 1)])));
    assert_eq!(scene.moment_to_text(2, 80, 24, false)[1..4], ["tick 2 of 3: east to [2, 0]", "* * @ > !", ": : & : ."]);
}

#[test]
fn a_small_window_follows_the_body() {
    let scene = scene(Level::new(format!("@{}!\n{}", ".".repeat(200), ".".repeat(202))));
    let lines = scene.moment_to_text(100, 40, 8, false);
    assert!(lines.len() <= 8 && lines.iter().all(|line| line.len() <= 40));
    assert_has(&lines[2], "* @ .");
}

#[test]
fn a_long_wait_is_cut_short() {
    assert!(scene(Level::new("@.!").gate(Gate::new((1, 0)).closed(0, 1_000_000_000_000))).moments() < 30);
}

#[test]
fn failures_are_drawn() {
    assert!(scene(Level::new("@..#!")).to_text(false).starts_with("@ * X # !"));
    let plan = Plan::from_json(&Level::new("@...!").build().unwrap().solve().to_json()).unwrap();
    let scene = Scene::of_plan(&Level::new("@..#!").build().unwrap(), &plan);
    assert_eq!((scene.verdict(), scene.moments()), ("illegal: step 3: east needs [3, 0], which is a wall", 4));
    assert!(scene.to_text(false).starts_with("@ > % X !"));
}

fn lines_at(scene: &Scene, moment: usize) -> Vec<String> {
    scene.moment_to_text(moment, 200, 24, false)
}

#[test]
fn an_illegal_plan_plays_on_to_the_tick_that_it_blames() {
    let plan = Plan::from_json(&Level::new("@....!").build().unwrap().solve().to_json()).unwrap();
    let scene = Scene::of_plan(&Level::new("@....!").gate(Gate::new((3, 0)).closed(3, 6)).build().unwrap(), &plan);
    assert_eq!(lines_at(&scene, 2)[1..3], ["tick 2 of 3: east to [2, 0]", "* * @ X_. !"]);
    assert_eq!(lines_at(&scene, 3)[1..3], ["tick 3 of 3: illegal: east to [3, 0]", "* * @ X=. !"]);
    let svg = scene.to_svg();
    assert_has(&svg, "<path fill=\"#6b4fa0\" d=\"M3 0h1v1h-1z\"/>");
    assert_has(&svg.replace('\u{a0}', " "), "gates at tick 3");
}

#[test]
fn the_clock_of_an_unreachable_level_runs_for_a_period() {
    let scene = scene(Level::new("@#!.\n##..").guard(Guard::new([(2, 1), (3, 1)])));
    assert_eq!(scene.moments(), 2);
    assert!(lines_at(&scene, 1).iter().any(|line| line.ends_with(". &")));
}

#[test]
fn a_wait_is_played_whole_while_a_guard_moves() {
    let level = Level::new("@.!\n###\n...").gate(Gate::new((1, 0)).closed(0, 23));
    assert!(scene(level.clone()).moments() < 26);
    assert_eq!(scene(level.guard(Guard::new([(0, 2), (2, 2)]))).moments(), 26);
}

#[test]
fn the_body_hides_neither_a_door_nor_a_pick_up() {
    let maze = scene(Level::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/maze.toml")).unwrap());
    assert_eq!(lines_at(&maze, 0)[2], "@v< > ^ $v");
    let svg = maze.to_svg();
    let first_door = svg.find("<polygon fill=\"#8a93a3\"").unwrap();
    assert!(["#0072b2", "#f5c32c"].iter().all(|cover| svg.rfind(cover).unwrap() < first_door));
    assert_eq!(lines_at(&scene(Level::new("@$.!")), 1)[2], "* @$. !");
}

#[test]
fn thin_walls_are_not_lost_on_a_large_map() {
    const WALLS: usize = 19;
    let open_row = format!("@!{}\n", ".".repeat(1998));
    let walled_row = format!("{:.<2000}\n", format!("{}#", ".".repeat(100)).repeat(WALLS));
    let scene = scene(Level::new(open_row + &walled_row.repeat(199)));

    let svg = scene.to_svg();
    let walls = svg.lines().find(|line| line.starts_with("<path fill=\"#39404d\"")).unwrap();
    assert_eq!(walls.matches('M').count(), WALLS);

    let bytes = scene.to_gif();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frame = options.read_info(&bytes[..]).unwrap().into_iter().next().unwrap().unwrap();
    let row = frame.buffer.chunks(4 * usize::from(frame.width)).nth(50).unwrap();
    let frame_sides = 2;
    assert_eq!(row.chunks(4).filter(|pixel| pixel[..3] == [0x39, 0x40, 0x4d]).count(), WALLS + frame_sides);
}

#[test]
fn names_stay_text() {
    let name = "</script><b>\x1b[2J&@@data@@";
    let scene = scene(Level::new("@.!").name(name).item(Item::new((1, 0)).name(name)));
    for output in [scene.to_html(), scene.to_svg()] {
        assert!(!output.contains("<b>") && !output.contains('\x1b'));
        assert_has(&output, "&lt;/script&gt;&lt;b&gt;\\u{1b}[2J&amp;@@data@@");
    }
    assert!(!scene.moment_to_text(1, 200, 24, false).concat().contains('\x1b'));
}

#[test]
fn a_gif_has_a_frame_for_each_moment_up_to_a_bound() {
    for (length, frames) in [(4, 6), (2000, 300)] {
        let bytes = scene(Level::new(format!("@{}!", ".".repeat(length)))).to_gif();
        assert_eq!(
            gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap).count(),
            frames
        );
    }
}

#[test]
fn a_failed_save_leaves_nothing_behind() {
    let (folder, scene) = (common::folder(&[("plan.txt", b"mine")]), scene(Level::new("@.!")));
    std::fs::create_dir(folder.path().join("plan.svg")).unwrap();
    assert!(["plan.txt", "plan.svg"].iter().all(|name| scene.save(folder.path().join(name)).is_err()));
    assert_eq!(std::fs::read(folder.path().join("plan.txt")).unwrap(), b"mine");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

fn scene_of_files(files: &[(&str, &[u8])]) -> Scene {
    scene(Level::load(common::folder(files).path().join(files[0].0)).unwrap())
}

fn scene_of_toml(level: &str) -> Scene {
    scene_of_files(&[("level.toml", level.as_bytes())])
}

/// Each frame as a viewer shows it: rows of colours.
fn gif_frames(scene: &Scene) -> Vec<Vec<Vec<u32>>> {
    let bytes = scene.to_gif();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(&bytes[..]).unwrap();
    let mut screen = vec![vec![0; decoder.width().into()]; decoder.height().into()];
    let mut frames = Vec::new();
    for frame in decoder.into_iter().map(Result::unwrap) {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (i, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[top + i / width][left + i % width] = u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]]);
        }
        frames.push(screen.clone());
    }
    frames
}

#[test]
fn lanes_and_speed_limits_are_drawn_where_they_hold() {
    let scene = scene_of_toml(
        r#"map = "@!....\n.....#"
        zone = [
            { at = { from = [0, 1], to = [5, 1] }, oneway = "west" },
            { at = { from = [2, 0], to = [4, 0] }, pace = 2 },
            { at = [4, 0], pace = 8 },
        ]"#,
    );
    let text = scene.to_text(false);
    assert!(text.starts_with("@ ! ' ' \" .\n.<.<.<.<.<#\n"), "{text}");
    assert_has(&text, ".< one-way lane");

    let svg = scene.to_svg();
    assert_eq!(svg.matches("<polygon fill=\"#5f7f78\"").count(), 5);
    assert_has(&svg, "width=\"0.125\" height=\"1\"/></pattern>");
    assert_has(&svg, ")\" d=\"M2 0h2v1h-2z\"/>");
    assert_has(&svg, ")\" d=\"M4 0h1v1h-1z\"/>");

    // Cells are 32 pixels wide, and the map is in the middle of a picture of 304.
    let frame = &gif_frames(&scene)[0];
    let tinted_in = |x: usize| frame[28][56 + 32 * x..][2..26].iter().filter(|&&colour| colour != 0xffffff).count();
    assert!(tinted_in(5) == 0 && 0 < tinted_in(3) && tinted_in(3) < tinted_in(4));
}

#[test]
fn the_arrows_of_a_thin_lane_on_a_large_map_are_thinned_out_but_not_lost() {
    let scene = scene_of_toml(&format!(
        "map = '''\n@!{}\n{}'''\nzone = [{{ at = {{ from = [0, 25], to = [959, 26] }}, oneway = 'east' }}]",
        ".".repeat(958),
        format!("{}\n", ".".repeat(960)).repeat(50)
    ));
    // A cell is a pixel, and arrows are 26 apart.
    assert_eq!(scene.to_svg().matches("<polygon fill=\"#5f7f78\"").count(), 960_usize.div_ceil(26));
}

#[test]
fn the_clock_says_seconds_if_the_level_has_real_times() {
    let scene = scene_of_toml("map = '@..!'\nunits = { cell = '1m', tick = '250ms' }");
    assert!(lines_at(&scene, 2).iter().any(|line| line.starts_with("tick 2 of 3 (0.50 s): ")));
}

/// A vehicle of 2 m by 1 m, whose one move is a quarter of a circle of 4 m: from [2, 6] facing east to [6, 2].
fn quarter_circle() -> Scene {
    let angles = (1..=8).map(|i| f64::from(i) * std::f64::consts::FRAC_PI_2 / 8.0);
    let poses: Vec<_> = angles.map(|angle| [4.0 * angle.sin(), 4.0 - 4.0 * angle.cos(), angle]).collect();
    let headings = [0.0, 1.0, 2.0, 3.0].map(|quarters| quarters * std::f64::consts::FRAC_PI_2);
    let lattice = serde_json::json!({
        "lattice_metadata": { "grid_resolution": 1.0, "num_of_headings": 4, "heading_angles": headings },
        "primitives": [{ "trajectory_id": 0, "start_angle_index": 0, "end_angle_index": 1, "poses": poses }],
    });
    let level = format!(
        "map = '''\n{}'''
        units = {{ cell = '1m' }}
        body = {{ lattice = 'lattice.json', shape = '2m x 1m', forward = '1m/s' }}
        start = {{ at = {{ metres = [2.5, 2.5] }}, facing = '0deg' }}
        goal = {{ at = [6, 2], cover = 'center' }}",
        ".........\n".repeat(9)
    );
    scene_of_files(&[("level.toml", level.as_bytes()), ("lattice.json", lattice.to_string().as_bytes())])
}

#[test]
fn a_still_follows_a_vehicle_along_its_curve() {
    let scene = quarter_circle();
    let svg = scene.to_svg();
    // Halfway round, the centre is 4 sin 45° to the right of the start, and 4 - 4 cos 45° above it.
    assert_has(&svg, " 5.328,5.328 ");
    let body = svg.lines().rfind(|line| line.starts_with("<polygon fill=\"#0072b2\"")).unwrap();
    ["6,1.5", "7,1.5", "7,3.5", "6,3.5"].iter().for_each(|corner| assert_has(body, corner));
    assert!(svg.contains("<polygon fill=\"#56b4e9\""), "a footprint on the way has its front marked");
    let text = scene.to_text(false);
    assert!(text.lines().nth(5).unwrap().starts_with(". . . . > ^ . "), "{text}");
}

#[test]
fn a_gif_turns_a_vehicle_along_its_curve() {
    let frames = gif_frames(&quarter_circle());
    let halfway = &frames[frames.len() / 2];
    let is_body = |x: f64, y: f64| halfway[12 + (32.0 * y) as usize][12 + (32.0 * x) as usize] == 0x0072b2;
    // It points north-east from [5.33, 5.33].
    assert!(is_body(5.33, 5.33) && is_body(4.73, 5.93));
    assert!(!is_body(4.73, 4.73) && !is_body(5.93, 5.93) && !is_body(4.5, 4.5));
}

#[test]
fn a_long_plan_is_not_written_past_a_limit_and_leaves_no_old_one() {
    use tickpath::{Limit, Limits};

    let level = Level::new(format!("@{}!", ".".repeat(30_000))).units(tickpath::Units::new().cell("1m"));
    let (world, folder) = (level.build().unwrap(), common::folder(&[]));
    let outcome = world.solve();
    let out_of_time = Limits::new().time(std::time::Duration::ZERO);
    let out_of_memory = Scene::new_with(&world, &outcome, &Limits::new().memory(1 << 20));
    for name in ["plan.html", "plan.csv", "plan.yaml"] {
        let path = folder.path().join(name);
        for (scene, limits, limit) in [
            (&Scene::new(&world, &outcome), &out_of_time, Limit::Time),
            (&out_of_memory, &Limits::new(), Limit::Memory),
        ] {
            std::fs::write(&path, "old").unwrap();
            assert_eq!(scene.save_with(&path, limits).unwrap(), Some(limit), "{name}");
            let text = std::fs::read_to_string(&path).unwrap();
            let is_empty_route = text.lines().count() <= 2 && text != "old";
            assert!(is_empty_route || text.contains(&format!("the {limit} limit came")), "{name}");
        }
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn the_way_into_a_dead_end_is_no_route() {
    let world = Level::from_toml("map = '''\n.@..\n.o.x\n....'''\ncrates.at = 'o'\ngoal.crates = 'x'")
        .unwrap()
        .build()
        .unwrap();
    let (limits, folder) = (tickpath::Limits::new(), common::folder(&[]));
    let refusal =
        Scene::of_analysis(&world, &world.analyze(&limits).unwrap(), &limits).save(folder.path().join("plan.csv"));
    assert_has(&refusal.unwrap_err().to_string(), "dead end");
}

#[test]
fn a_scene_is_not_saved_over_its_own_map_even_after_a_trip_through_bytes() {
    let folder = common::folder(&[("floor.csv", b"0,0,0\n")]);
    let map = folder.path().join("floor.csv");
    let level = Level::load(&map).unwrap().start((0, 0)).goal((2, 0));
    for level in [Level::from_bytes(&level.to_bytes().unwrap()).unwrap(), level] {
        assert_has(&scene(level).save(&map).unwrap_err().to_string(), "would overwrite the input");
        assert_eq!(std::fs::read(&map).unwrap(), b"0,0,0\n");
    }
}

#[test]
fn a_guard_s_route_is_not_taken_for_its_sight() {
    const PALE_ORANGE: &str = "#f0c0a0";
    for (phase, sees_at_the_start) in [(0, false), (1, true)] {
        let guard = Guard::new([(0, 2), (4, 2)]).sight(2).phase(phase);
        let scene = scene(Level::new("@...!\n.....\n.....").guard(guard));
        let svg = scene.to_svg().replace('\u{a0}', " ");
        assert_has(&svg, "grey line: a guard");
        assert_has(&svg, "<polyline fill=\"none\" stroke=\"#8a93a3\"");
        assert_eq!([svg.contains(PALE_ORANGE), svg.contains("what guards see")], [sees_at_the_start; 2]);
        assert_has(&scene.to_html(), "what guards see");
    }
}

#[test]
fn wait_labels_have_a_halo_and_do_not_overlap() {
    let gates = [(1, 2), (2, 20), (90, 200)].map(|(x, until)| Gate::new((x, 0)).closed(0, until));
    let closing_behind = Gate::new((0, 0)).closed(3, None);
    let level = gates.into_iter().fold(Level::new(format!("@{}!", ".".repeat(98))), Level::gate).gate(closing_behind);
    let world = level.build().unwrap();
    let plan = world.play(&format!("wait:2 east wait:17 {} wait:100 10r", "east ".repeat(88))).unwrap();
    let svg = Scene::of_plan(&world, &plan).to_svg();
    let labels: Vec<&str> = svg.lines().filter(|line| line.contains(">wait ")).collect();
    assert_eq!(labels.len(), 2, "{labels:?}");
    assert_has(labels[1], ">wait 17<");
    assert_has(labels[1], "paint-order=\"stroke\"");
}

#[test]
fn a_route_does_not_hide_the_ice() {
    let text = scene_of_toml("map = '@.~~!'\nice.at = '~'").to_text(false);
    assert!(text.starts_with("@ > >->-!\n"), "{text}");
    assert_has(&text, "- ice");
}

fn world_of(level: &str) -> tickpath::World {
    Level::from_toml(level).unwrap().build().unwrap()
}

fn svg_of(scene: &Scene) -> String {
    scene.to_svg().replace('\u{a0}', " ")
}

/// The rows of the map at a moment.
fn map_at(scene: &Scene, moment: usize) -> Vec<String> {
    let lines = lines_at(scene, moment);
    lines[2..lines.len() - 2].into()
}

/// The colour of a GIF's frame at a point of a small map, which is in the middle of 304 pixels.
fn colour_at(frame: &[Vec<u32>], columns: usize, [x, y]: [f64; 2]) -> u32 {
    frame[12 + (32.0 * y) as usize][(304 - 32 * columns) / 2 + (32.0 * x) as usize]
}

fn saved(scene: &Scene, name: &str) -> Result<String, String> {
    let folder = common::folder(&[]);
    scene.save(folder.path().join(name)).map_err(|error| error.to_string())?;
    Ok(std::fs::read_to_string(folder.path().join(name)).unwrap())
}

#[test]
fn fences_lie_between_cells() {
    let scene = scene_of_toml("map = '''\n@!.\n...'''\nfences = { east = [0, 0], south = [1, 0] }");
    let text = scene.to_text(false);
    assert!(text.starts_with("@|! <\n +-+\n> > ^\n"), "{text}");
    assert_has(&text, "|+- fence");
    for ends in ["1,0 1,1", "1,1 2,1"] {
        assert_has(&scene.to_svg(), &format!(r##"stroke="#39404d" stroke-width="0.13" points="{ends}""##));
    }
    assert_eq!(colour_at(&gif_frames(&scene)[0], 3, [1.5, 1.0]), 0x39404d);
    assert_has(&scene.to_html(), "fence to the south");
}

#[test]
fn the_player_leaves_room_for_the_lines_of_fences() {
    let scene = scene_of_toml(&format!("map = '''\n@\n{}!'''\nfences.south = [0, 41]", ".\n".repeat(40)));
    let lines = scene.moment_to_text(20, 40, 14, false);
    assert!(lines.contains(&"@".into()) && lines[lines.len() - 1].ends_with("fence"), "{lines:?}");
}

#[test]
fn a_fleet_has_its_fences_and_holes() {
    let scene = scene_of_toml(
        "map = '''\n..o\n...'''\nholes.at = 'o'\nfences.east = [1, 1]
        agent = [{ name = 'a', start.at = [0, 0], goal.at = [1, 0] }, { name = 'b', start.at = [0, 1], goal.at = [1, 1] }]",
    );
    assert!(scene.to_text(false).starts_with("@ ! O\nB .|.\n"), "{}", scene.to_text(false));
    let svg = svg_of(&scene);
    assert_has(&svg, r##"<circle fill="#1b1f27" cx="2.5" cy="0.5" r="0.36"/>"##);
    assert_has(&svg, r#"points="2,1 2,2""#);
}

#[test]
fn a_great_many_fences_make_no_great_file() {
    let scene = |side: usize| {
        let (map, last) = (format!("{}\n", ".".repeat(side)).repeat(side), side - 1);
        let all = format!("{{ from = [0, 1], to = [{last}, {last}] }}");
        scene_of_toml(&format!(
            "map = '''\n{map}'''\nstart.at = [0, 0]\ngoal.at = [1, 0]\nfences = {{ east = {all}, south = {all} }}"
        ))
    };
    let small = scene(100).to_svg();
    assert!(small.matches('M').count() >= 2 * 9900 && small.len() < 300_000);
    let large = scene(1000);
    assert_has(&svg_of(&large), "fences, left out");
    assert!(large.to_svg().len() < 10_000 && large.to_html().len() < 600_000);
}

#[test]
fn a_cell_crumbles_once_it_is_left() {
    let scene = scene_of_toml("map = '@cc!'\nholes.crumbling = 'c'");
    assert_eq!([0, 1, 2].map(|moment| map_at(&scene, moment).concat()), ["@ c c !", "* @cc !", "* O @c!"]);
    let frames = gif_frames(&scene);
    assert_eq!([0, 2].map(|frame| colour_at(&frames[frame], 4, [1.7, 0.7]) == 0x1b1f27), [false, true]);
    assert_has(&svg_of(&scene), "cracks: crumbles");
}

#[test]
fn a_crate_slides_into_a_hole_and_is_gone() {
    let scene = scene_of_toml("map = '@css0!'\nholes.at = '0'\ncrates = { at = 'c', fill = true, slide = 's' }");
    assert_eq!([0, 1].map(|moment| map_at(&scene, moment).concat()), ["@ [ s s O !", "* @ s s ] !"]);
    let svg = svg_of(&scene);
    assert_has(&svg, r#"points="1.5,0.5 4.5,0.5""#);
    assert_has(&svg, "hole that a crate has filled");
    assert_has(&svg, "sand stripes: crates slide here");
    assert!(!svg.contains(r##"<polygon fill="#1b1f27""##), "no crate is left");
}

#[test]
fn a_chain_moves_as_one_and_floor_that_is_all_slippery_is_not_marked() {
    let scene =
        scene_of_toml("map = '@cc...'\ngoal.crates = [5, 0]\ncrates = { at = 'c', chain = true, slide = true }");
    assert_eq!(map_at(&scene, 1), ["* @ . . [ [x"]);
    assert_has(&scene.to_text(false), "crates slide everywhere");
    assert!(!scene.to_svg().contains("<pattern"));
}

const JAM: &str = "map = '''\n@A!\n.A.\n...\n...'''\nbody = { step = false, move = [{ name = 'on', by = [1, 0] }] }
    units.cell = '1m'\npiece = [{ at = 'A', name = 'van', moves = 'vertical', slides = true }]";

#[test]
fn a_piece_glides_while_the_body_stands() {
    const PIECE: u32 = 0x6fcfb4;
    let scene = scene_of_toml(JAM);
    assert_eq!(map_at(&scene, 1), ["> . !", ". . .", ". v .", ". v ."]);
    let halfway = &gif_frames(&scene)[2];
    assert_eq!([0.5, 1.5, 2.5, 3.5].map(|y| colour_at(halfway, 3, [1.2, y]) == PIECE), [false, true, true, false]);
    assert_eq!(colour_at(halfway, 3, [0.2, 0.2]), 0x0072b2);
    let svg = svg_of(&scene);
    assert_has(svg.lines().find(|line| line.ends_with(">van</text>")).unwrap(), "translate(1.5 3)");
    assert_has(&svg, "arrowheads");
    assert_has(&scene.to_html(), "piece van, vertical, slides");
}

#[test]
fn a_still_of_many_pieces_is_of_the_start_and_tiles_have_short_names() {
    let tile = |x: usize| format!("{{ at = [{x}, 0], name = 'tile-{x}', goal = [{x}, 1] }}");
    let scene =
        scene_of_toml(&format!("map = '''\n@.....\n......'''\npiece = [{}]", [1, 2, 3, 4, 5].map(tile).join(", ")));
    assert!(scene.to_text(false).starts_with("@ 1 2 3 4 5\n. x x x x x\n"), "{}", scene.to_text(false));
    let svg = svg_of(&scene);
    let threes: Vec<&str> = svg.lines().filter(|line| line.ends_with(">3</text>")).collect();
    assert_has(threes[0], "translate(3.5 0.5)");
    assert_has(threes[1], "translate(3.21 1.21)");
    assert_has(&svg, "all is as at the start");
}

#[test]
fn a_table_says_what_is_shifted_and_a_path_is_refused() {
    let scene = scene_of_toml(JAM);
    let table = saved(&scene, "plan.csv").unwrap();
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[0].ends_with(",shifted") && rows[2].starts_with("1,shift,,1,0.01,0,0,"), "{table}");
    assert!(rows[2].ends_with(r#","van to [1, 2]""#), "{table}");
    assert_has(&saved(&scene, "plan.yaml").unwrap_err(), r#"the shift of the piece "van""#);
}

#[test]
fn a_path_is_refused_where_driving_it_would_do_harm() {
    const LEAP: &str = "body = { step = false, move = [{ name = 'leap', by = [2, 0] }] }";
    let path = |rules: &str| saved(&scene_of_toml(&format!("map = '@.!#.'\nunits.cell = '1m'\n{rules}")), "plan.yaml");
    for (rules, gap) in [
        ("body.stride = 2\nholes.at = [1, 0]".into(), "the hole at [1, 0]"),
        ("holes.crumbling = [1, 0]".into(), "the crumbling cell at [1, 0]"),
        ("chaser = [{ at = [4, 0] }]".into(), "the chaser at [4, 0]"),
        (format!("{LEAP}\nfences.east = [1, 0]"), "the fence at [1, 0]"),
        (format!("{LEAP}\npiece = [{{ at = [1, 0] }}]"), "the piece at [1, 0]"),
    ] {
        assert_has(&path(&rules).unwrap_err(), gap);
    }
    let harmless = path("body.stride = 2\nfences.south = [1, 0]\nholes.at = [4, 0]").unwrap();
    assert_eq!(harmless.matches("position").count(), 2);
}

#[test]
fn a_chaser_goes_round_a_fence_and_is_seen_to_catch_the_body() {
    let map = "map = '''\nM...\n...@\n...!'''\nfences.east = [0, 0]";
    let plan = world_of(map.replace('M', ".").as_str()).play("south north south").unwrap();
    let scene = Scene::of_plan(&world_of(&format!("{map}\nchaser = [{{ at = 'M', steps = 2 }}]")), &plan);
    assert_has(scene.verdict(), "catches the body");
    assert_eq!(map_at(&scene, 1)[0], "M|. . .");
    assert_eq!(map_at(&scene, 2)[1], ". M . XM");
    let svg = svg_of(&scene);
    assert_has(&svg, r#"stroke-width="0.18" points="1.5,1.5 2.5,1.5 3.5,1.5""#);
    assert_has(&svg, "the chaser catches the body");
}

#[test]
fn a_stride_is_told_from_steps() {
    let scene = scene_of_toml("map = '@.....!'\nbody.stride = 3");
    assert!(scene.to_text(false).starts_with("@ * * > * * !\n"));
    assert_eq!(map_at(&scene, 1), ["* * * @ . . !"]);
    assert_eq!(scene.to_svg().matches(r#"r="0.13""#).count(), 3);
}

#[test]
fn each_finding_of_an_analysis_is_drawn() {
    let world = world_of(
        "map = '''\n@P.Q!\n.....\n.#v##'''\nportal = [{ from = 'P', to = 'Q' }]
        zone = [{ at = 'v', oneway = 'south' }]",
    );
    let limits = tickpath::Limits::new();
    let analysis = world.analyze(&limits).unwrap();
    let scene = Scene::of_analysis(&world, &analysis, &limits);
    let page = scene.to_html();
    let plays: Vec<&str> = page.split("data-name=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(plays, ["a bypass of portal[0] in 6 ticks", "the way into a dead end", "the answer"]);
    assert_has(&page, "100% of the states here are dead");
    let svg = svg_of(&scene);
    for part in ["shown: a bypass of portal[0]", "can be bypassed", r##"fill="#eeb0c4" points="2.94,2.94"##] {
        assert_has(&svg, part);
    }

    let bypass = Scene::of_bypass(&world, &analysis.bypass().unwrap()[0]);
    assert_eq!(bypass.verdict(), "a bypass of portal[0] in 6 ticks");
    assert!(bypass.to_text(false).starts_with("@ (?"), "{}", bypass.to_text(false));
    assert_has(&svg_of(&bypass), "purple frame: not used");
}

const CROSSING: &str = "map = '''\n...\n...\n...'''
    agent = [{ name = 'al', start.at = [0, 1], goal.at = [2, 1] }, { name = 'bo', start.at = [1, 2], goal.at = [1, 0] }]";

/// Each agent of [`CROSSING`] goes straight on.
fn heedless_plan() -> Plan {
    let own = |name: &str, action: &str, cells: [[i32; 2]; 3]| {
        let pose =
            |tick: usize| serde_json::json!({ "action": action, "tick": tick, "at": cells[tick], "facing": "east" });
        let start = serde_json::json!({ "tick": 0, "at": cells[0], "facing": "east" });
        serde_json::json!({ "name": name, "start": start, "steps": [pose(1), pose(2)] })
    };
    let agents = [own("al", "east", [[0, 1], [1, 1], [2, 1]]), own("bo", "north", [[1, 2], [1, 1], [1, 0]])];
    Plan::from_json(&serde_json::json!({ "agents": agents }).to_string()).unwrap()
}

#[test]
fn every_picture_of_a_collision_has_both_agents() {
    let scene = Scene::of_plan(&world_of(CROSSING), &heedless_plan());
    assert_eq!(lines_at(&scene, 1)[1], "tick 1 of 1: collides with bo: east to [1, 1]");
    let frames = gif_frames(&scene);
    assert_eq!([1.4, 1.6].map(|along| colour_at(&frames[1], 3, [along; 2])), [0x0072b2, 0xcc79a7]);
    let svg = svg_of(&scene);
    assert_has(&svg, "swept by a step that collides");
    let last_two: Vec<&str> = svg.lines().rev().skip(2).take(2).collect();
    assert!(last_two[1].ends_with(">al</text>") && last_two[0].ends_with(">bo</text>"), "names lie over all else");
}

#[test]
fn a_fleet_s_play_ends_at_the_bad_step_whoever_is_picked() {
    let world = world_of(&CROSSING.replacen("...\n...", "...\n.#.", 1));
    for (picked, phrase) in [("al", "illegal: east to [1, 1]"), ("bo", "illegal: north to [1, 1]")] {
        let scene = Scene::of_plan_picking(&world, &heedless_plan(), Some(picked)).unwrap();
        assert_eq!((scene.moments(), &lines_at(&scene, 1)[1]), (2, &format!("tick 0 of 0: {phrase}")));
    }
}
