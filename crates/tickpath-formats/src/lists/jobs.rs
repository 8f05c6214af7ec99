//! Jobs from a CSV file: a row for each, and columns for its two places and for any key of `[[job]]`.

use std::path::Path;
use std::sync::Arc;

use super::picks::cover;
use super::records::{Key, Lack, ListKind, PlaceKeys, Record, Records};
use crate::files;
use crate::text::quoted;
use tickpath_model::error::{Result, error};
use tickpath_model::level::{Amount, Job, Origin, caps};

const FROM: PlaceKeys = PlaceKeys { x: Key::FromX, y: Key::FromY, whole: Key::From };
const TO: PlaceKeys = PlaceKeys { x: Key::ToX, y: Key::ToY, whole: Key::To };

const JOBS: ListKind = {
    use Key::*;
    ListKind {
        what: "jobs",
        most: caps::SHIFT_JOBS,
        keys: &[FromX, FromY, From, ToX, ToY, To, Name, Release, Pick, Drop, Load, Reach, Cover, Facing],
        place: FROM,
        other_names: &[],
        may_lack_header: false,
        lacks: &[
            Lack { hints: &["after", "predecessor", "prerequisite", "depends"], why: "a job cannot wait for another" },
            Lack { hints: &["deadline", "due", "latest"], why: "jobs have no deadlines" },
        ],
    }
};

/// The file's jobs, each with the keys of `table` that its row leaves empty.
pub fn load(path: &Path, table: &Job) -> Result<Vec<Job>> {
    let list = Records::load(path, &JOBS)?;
    let file: Arc<str> = files::name(path).into();
    list.map(|row| Ok(Job { origin: Some(Origin::Row(file.clone(), row.line)), ..job(&list, row, table.clone())? }))
}

fn job(list: &Records, row: &Record, table: Job) -> Result<Job> {
    let field = |key| list.field(row, key);
    let has_to = [TO.x, TO.y, TO.whole].into_iter().any(|key| field(key).is_some());
    Ok(Job {
        from: Some(list.place_in(row, FROM)?.0),
        to: if has_to { Some(list.place_in(row, TO)?.0) } else { table.to },
        file: None,
        rate: table.rate,
        name: field(Key::Name).map(String::from),
        release: list.amount(row, Key::Release)?.unwrap_or(table.release),
        pick: list.amount(row, Key::Pick)?.or(table.pick),
        drop: list.amount(row, Key::Drop)?.or(table.drop),
        load: list.amount(row, Key::Load)?.map(count).transpose()?.or(table.load),
        reach: list.amount(row, Key::Reach)?.unwrap_or(table.reach),
        cover: field(Key::Cover).map_or(Ok(table.cover), cover)?,
        facing: list.facing(row)?.or(table.facing),
        origin: None,
    })
}

fn count(load: Amount) -> Result<u64> {
    match load {
        Amount::Count(count) => Ok(count),
        Amount::Text(text) => Err(error!("the load {} is not a whole number from 0 up", quoted(&text))),
    }
}
