//! Pick lists and points.

use crate::folder::Folder;

/// A cell is a metre, a step is a second, and so is a tick.
const HALL: &str = "map = '''\n........\n........\n........\n........\n........\n........'''\n\
                    units = { cell = '1m', tick = '1s' }\nstart = { at = [0, 0], facing = 'east' }\nbody.turn = 3\n";

fn picks(list: &str) -> Folder {
    Folder::new().with("picks.csv", list).with("level.toml", format!("{HALL}[[item]]\nfile = 'picks.csv'"))
}

fn points(list: &str) -> Folder {
    Folder::new().with("points.csv", list).with("level.toml", HALL)
}

#[test]
fn every_spelling_of_a_pick_list_reads_the_same() {
    for list in [
        "name,x,y,dwell\nbolts,1,2,4\nnuts,4,3,6\n",
        "name,x,y,dwell (sec)\nbolts,1,2,4\nnuts,4,3,6\n",
        "Name,X (cells),Y (cells),DwellTime [ms]\nbolts,1,2,4000\nnuts,4,3,6000\n",
        "name,x (mm),y in mm,dwell\nbolts,1500,3500,4 s\nnuts,4500,2500,0.1min\n",
        "name;x_m;y_m;dwell_s\nbolts;1,500;3,500;4\nnuts;4,500;2,500;6\n",
        "Picks, March\n\nname;x;y;dwell\nbolts;1;2;4\n;;;\nnuts;4;3;6\n",
        "Picks,,,\n# by hand\nname,x,y,dwell\nbolts,1,2,4\nnuts,4,3,6\nTotal,5,5,10\n",
        "name,x,y,dwell\nbolts,1,2,4\nSubtotal,1,2,4\nnuts,4,3,6\nAisle total,4,3,6\nGrand Total,,,10\n",
        "x,y,dwell\n1,2,4\n4,3,6\nTOTAL:,5,10\n",
        "name,x,y,dwell\n\"# 12\",1,2,4\nTotal station,4,3,6\n",
        "# x,y,dwell\n1,2,4\n# 7,5,9\n4,3,6\n",
        "sku,x,y,dwell,weight (kg),note wait,created at\n7,1,2,4,9,3,May\n8,4,3,6,9,3,May\n",
        "```csv\nx,y,dwell\n1,2,4\n4,3,6\n```\n",
        "x,y,dwell,facing\n1,2,4,East\n4,3,6,EAST\n",
    ] {
        let folder = picks(list);
        assert_eq!(folder.ticks("level.toml"), Some(17), "{list}");
        assert_eq!(folder.run("solve level.toml").errors, "", "{list}");
    }
}

#[test]
fn a_doubtful_pick_list_is_refused_with_advice_that_works() {
    for (list, advice, from, to, ticks) in [
        ("x,y,dwell_s\n1,0,\"1,200\"\n", "write 1200, or 1.2000", "1,200", "1.2000", 3),
        ("x;y;dwell_s\n1;0;1.200\n", "write 1200, or 1,2000", "1.200", "1200", 1201),
        ("name,x,y\n# 12,4,0\nb,1,0\n", "double quotes", "# 12", "\"# 12\"", 4),
        ("x,y,dwel\n1,0,5\n", "dwell for ticks", "dwel", "dwell", 6),
        ("x,y,Wait (s)\n1,0,5\n", "dwell_s", "Wait (s)", "dwell_s", 6),
        ("x,y,dwell (days)\n1,0,5\n", "put `note` before", "dwell", "note dwell", 1),
        ("x,y,required\n1,0,yes\n", "name it optional", "required\n1,0,yes", "optional\n1,0,no", 1),
        ("x,y,dwell,dwell_s\n1,0,5,5\n", "put `note` before", "dwell_s", "note dwell_s", 6),
        ("name,x,y\na,1,0\nTotal,3,0\n", "a longer name", "Total", "Total garage", 3),
        ("x,y\nmm,mm\n1500,5500\n", "x (mm)", "x,y\nmm,mm", "x (mm),y (mm)", 1),
        ("3,0\nx,y\n1,0\n", "below the header", "3,0\nx,y", "x,y\n3,0", 3),
    ] {
        picks(list).refuses("solve level.toml", &[advice, "picks.csv:"]);
        assert_eq!(picks(&list.replace(from, to)).ticks("level.toml"), Some(ticks), "{list}");
    }
}

#[test]
fn a_yaw_is_a_facing() {
    for list in [
        "name,x,y,facing\na,0,0,North\nb,2,0,east\n",
        "name,x,y,facing\na,0,0,90deg\nb,2,0,0deg\n",
        "name,x,y,yaw\na,0,0,1.5708\nb,2,0,0\n",
        "name,x,y,Theta (°)\na,0,0,90\nb,2,0,0\n",
        "name,x,y,facing_deg\na,0,0,90\nb,2,0,0\n",
    ] {
        assert_eq!(points(list).run("matrix level.toml points.csv").output, "from,a,b\na,0,5\nb,5,0\n", "{list}");
    }
    for column in ["yaw", "heading", "Orientation (deg)", "facng", "qz"] {
        points(&format!("x,y,{column}\n0,0,90\n")).refuses("matrix level.toml points.csv", &["yaw_deg"]);
    }
}

#[test]
fn points_with_no_header_may_have_a_title_and_a_total() {
    let folder = points("Stations,,\na,0,1,\nb,2,1,\nTotal,2,2,\n");
    assert_eq!(folder.run("matrix level.toml points.csv").output, "from,a,b\na,0,2\nb,2,0\n");
}

#[test]
fn a_name_in_a_matrix_stays_text() {
    let matrix = points("name,x,y\na;=1+1,0,0\n").run("matrix level.toml points.csv").output;
    assert_eq!(matrix, "from,\"a;'=1+1\"\n\"a;'=1+1\",0\n");
}
