//! `tickpath schema`, `completions` and `man`: references that are generated from the definitions.

use std::io::{self, Write};

use clap::Command;

use crate::status::{Exit, Result};

pub fn schema() -> Result {
    writeln!(io::stdout(), "{}", tickpath::Level::schema())?;
    Ok(Exit::Success)
}

pub fn completions(mut root: Command, shell: clap_complete::Shell) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "tickpath", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// One page, with a section for each command.
pub fn page(root: Command) -> Result {
    let mut root = root.disable_help_subcommand(true);
    let mut output = io::stdout().lock();
    root.build();
    let page = clap_mangen::Man::new(root.clone());
    page.render_title(&mut output)?;
    page.render_name_section(&mut output)?;
    page.render_synopsis_section(&mut output)?;
    page.render_description_section(&mut output)?;
    page.render_extra_section(&mut output)?;
    for command in root.get_subcommands() {
        let (page, mut sections) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render_description_section(&mut sections)?;
        page.render_synopsis_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        writeln!(output, ".SH \"TICKPATH {}\"", command.get_name().to_uppercase())?;
        let sections = String::from_utf8_lossy(&sections);
        write!(output, "{}", sections.replace(".SH DESCRIPTION\n", "").replace(".SH ", ".SS "))?;
    }
    Ok(Exit::Success)
}
