//! What a spreadsheet has round its grid: titles, footers, and the names or numbers of columns and rows.

use super::record::GridLine;
use crate::text::fields::{BLANK, is_number};
use tickpath_model::drawing::Mentioned;
use tickpath_model::error::{Result, error};

/// Drops the lines of words above and below the grid, and says whether a title stood above it.
pub fn drop_titles(records: &mut Vec<GridLine<'_>>) -> bool {
    let filled = || records.iter().rev().filter(|record| !record.is_blank());
    let last_row = filled().find(|record| record.others.is_empty()).or_else(|| filled().next());
    let width = last_row.map_or(0, GridLine::width);
    let Some(top) = records.iter().position(|record| !record.is_blank() && !record.is_title(width)) else {
        return false;
    };
    let bottom = records.iter().rposition(|record| !record.is_blank() && !record.is_footer(width)).unwrap_or(top);

    if let Some(footer) = (bottom + 1..records.len()).find(|&y| !records[y].is_blank()) {
        records.truncate(footer);
    }
    let title = records[..top].iter().rposition(|record| !record.is_blank());
    // Names for all the columns stand right on the grid, so nothing between them is a margin.
    let is_loose = title.is_some_and(|title| records[title].others.len() < width);
    records.drain(..title.map_or(0, |title| title + 1));
    is_loose
}

/// Drops a first row of different small letters that the level has no use for, and the row names under a blank corner.
pub fn drop_column_names(records: &mut Vec<GridLine<'_>>, mentioned: &Mentioned) {
    let Some(top) = records.iter().position(|record| !record.is_blank()) else { return };
    let (names, below) = (&records[top], &records[top + 1..]);
    let has_blank_corner = names.symbols.starts_with(BLANK) && names.others.first().is_none_or(|&(x, _)| x > 0);
    let has_row_names =
        has_blank_corner && below.iter().any(|row| !row.symbols.starts_with(BLANK) || !row.others.is_empty());
    let letters: Vec<char> = names.symbols.chars().filter(|&symbol| symbol != BLANK).collect();
    let is_unused = |(i, letter): (usize, &char)| {
        let is_drawn = |row: &GridLine<'_>| {
            row.symbols.chars().skip(has_row_names.into()).any(|cell| cell.eq_ignore_ascii_case(letter))
        };
        letter.is_ascii_lowercase()
            && !letters[..i].contains(letter)
            && !mentioned.contains(letter)
            && !below.iter().any(is_drawn)
    };
    let count = letters.len() + names.others.len();
    let width = count + usize::from(has_row_names);
    let fits = |row: &GridLine<'_>| row.symbols.trim_end().chars().count() <= width;
    let names_every_column = count >= 2 && records[top..].iter().all(fits);
    let has_numbers = names.others.iter().any(|(_, name)| is_number(name));
    if letters.is_empty() || has_numbers || !names_every_column || below.iter().all(GridLine::is_blank) {
        return;
    }
    if !letters.iter().enumerate().all(is_unused) {
        return;
    }
    records.drain(..=top);
    if has_row_names {
        for record in records {
            record.symbols = record.symbols.chars().skip(1).collect();
            record.others.retain(|&(x, _)| x > 0);
        }
    }
}

/// Refuses a first row or column that counts up: it may be labels or cells, and either guess would move the map.
pub fn refuse_numbering(text: &str, records: &[GridLine<'_>], had_names: bool, mentioned: &Mentioned) -> Result<()> {
    /// Fewer labels than this could well be cells, unless something else gives them away.
    const TELLING_COUNT: usize = 3;
    /// Past this, labels have two digits.
    const MOST_COMPARED: usize = 9;

    let filled = || records.iter().filter(|record| !record.is_blank());
    let Some(first) = filled().next() else { return Ok(()) };
    let row: Vec<char> = first.symbols.trim_end().chars().collect();
    let column: Vec<char> = filled().filter_map(|record| record.symbols.chars().next()).collect();
    let counts_up = |symbols: &[char], stands_out: bool| {
        let symbols = symbols.strip_prefix(&[BLANK]).unwrap_or(symbols);
        let symbols @ [start, .., end] = &symbols[..symbols.len().min(MOST_COMPARED)] else { return false };
        let rises = symbols.windows(2).all(|pair| pair[0] as u32 + 1 == pair[1] as u32);
        "01A".contains(*start) && rises && (stands_out || symbols.len() >= TELLING_COUNT && !mentioned.contains(end))
    };
    // Labels are bare digits, also where the cells are spelt out, as `False` or `0.0`.
    let below = || filled().skip(1);
    let row_stands_out = first.first_spelt.is_none() && below().next().is_some() && below().all(GridLine::has_spelt);
    let column_stands_out = below().all(|record| record.first_spelt == Some(1)) && first.first_spelt != Some(0);
    let has_both = row.starts_with(&[BLANK, '0']) && counts_up(&row, true) && counts_up(&column, true);
    let what = if has_both || counts_up(&row, row_stands_out) {
        "the first row looks like column numbers or letters"
    } else if counts_up(&column, column_stands_out || had_names) {
        "the first column looks like row numbers"
    } else {
        return Ok(());
    };
    let help = "save the grid without them (in pandas: header=False, index=False)";
    Err(first.blame(error!("{what}, not cells"), text, "").with_help(help))
}
