//! A ROS path is written only for a plan that is no more than its poses.

use std::f64::consts::FRAC_PI_2;

use super::{EMPTY_PATH, OPEN, agent};
use crate::folder::Folder;

/// The x, y and yaw of each pose.
fn poses(path: &str) -> Vec<[f64; 3]> {
    let pose = |line: &str| {
        let numbers: Vec<f64> = line.split([' ', ',', '}']).filter_map(|word| word.parse().ok()).collect();
        [numbers[0], numbers[1], 2.0 * numbers[5].atan2(numbers[6])]
    };
    path.lines().filter(|line| line.contains("position")).map(pose).collect()
}

fn level(map: &str, tables: &str) -> String {
    format!("units = {{ cell = '1m', tick = '1s' }}\nmap = '''\n{map}'''\n{tables}")
}

#[test]
fn a_path_is_refused_for_a_plan_that_needs_more_than_poses() {
    let crossing = agent("a", [0, 0], [2, 0]) + &agent("b", [0, 1], [2, 1]);
    let cases = [
        ("...\n...", &*crossing, "a fleet's plan"),
        ("@...!", "[[gate]]\nat = [2, 0]\nclosed = { from = 0, to = 30 }", "the wait"),
        ("@...!", "[[gate]]\nat = [2, 0]\nclosed = { from = 20, to = 30 }", "the gate at [2, 0]"),
        ("@...!\n##.##", "[[guard]]\nroute = [[2, 1], [2, 0]]\npace = 20", "the guard at [2, 0]"),
        (
            "@...!\n##.##",
            "[[guard]]\nroute = [[2, 1]]\npace = 20\nsight = 1\nlook = ['south', 'north']",
            "guard's eyes",
        ),
        ("@...!", "[[switch]]\nat = [1, 0]\nflag = 'f'\n[[barrier]]\nat = [3, 0]\non = ['f']", "the barrier at [3, 0]"),
        ("@a.A!", "", "the lock at [3, 0]"),
        ("@...!", "[[token]]\nat = [1, 0]\npays = [3, 0]", "the toll at [3, 0]"),
        ("@.!.", "[crates]\nat = [1, 0]", "the push of a crate"),
        ("@.#.!", "[[portal]]\nfrom = [1, 0]\nto = [3, 0]", "a portal"),
        ("@...!", "[ice]\nat = [2, 0]", "the slide"),
        ("@...!", "[belts]\neast = [2, 0]", "the ride"),
        ("@#!", "[[body.move]]\nname = 'leap'\nby = [2, 0]", "the wall at [1, 0]"),
    ];
    for (map, tables, words) in cases {
        let folder = Folder::new().with("open.toml", OPEN).with("level.toml", level(map, tables));
        assert_eq!(folder.run("solve open.toml -o o.yaml").code, 0);
        folder.refuses("solve level.toml -o o.yaml", &[words, ".csv"]);
        assert_eq!(folder.read("o.yaml"), EMPTY_PATH);
        assert_eq!(folder.run("solve level.toml -o o.csv").code, 0);
        assert!(folder.read("o.csv").lines().count() > 2);
    }
}

#[test]
fn a_dwell_is_fine_and_so_is_a_hazard_off_the_way() {
    let tables = "[[item]]\nat = [1, 0]\ndwell = 5\n[[gate]]\nat = [0, 1]\nclosed = { from = 3, to = 9 }\n\
                  [[guard]]\nroute = [[1, 1], [2, 1]]";
    let folder = Folder::new().with("level.toml", level("@.!\n...", tables));
    assert_eq!(folder.run("solve level.toml -o o.yaml").code, 0);
    assert_eq!(poses(&folder.read("o.yaml")), [[0.5, 1.5, 0.0], [1.5, 1.5, 0.0], [2.5, 1.5, 0.0]]);
}

#[test]
fn a_turn_about_an_axle_has_the_poses_along_its_arc() {
    const AXLE: [f64; 2] = [4.5, 4.5];
    const RADIUS: f64 = 1.0;
    let floor = ".........\n".repeat(9);
    for (facing, whole_turn) in [("north", FRAC_PI_2), ("south", -FRAC_PI_2)] {
        let tables = format!(
            "[body]\nshape = '3x1'\npivot = [0, 0]\nturn = 1\n[start]\nat = [4, 4]\nfacing = 'east'\n[goal]\nfacing = '{facing}'"
        );
        let folder = Folder::new().with("level.toml", level(&floor, &tables));
        assert_eq!(folder.run("solve level.toml -o o.yaml").code, 0);
        let poses = poses(&folder.read("o.yaml"));
        assert_eq!(poses.len(), 9);
        for (part, found) in (0..).zip(poses) {
            let yaw = whole_turn * f64::from(part) / 8.0;
            let expected = [AXLE[0] + RADIUS * yaw.cos(), AXLE[1] + RADIUS * yaw.sin(), yaw];
            assert!(
                found.iter().zip(expected).all(|(one, other)| (one - other).abs() < 1e-5),
                "{found:?}, not {expected:?}"
            );
        }
    }
}
