//! The file that a picture or a route goes to. It is replaced whole, is never an input, and never keeps an old plan.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::marks::{Medium, display_list};
use crate::paint::{animation, notice, page, raster, still};
use crate::route::{jobs, orders, path, refusal, steps};
use crate::scene::{self, Scene};
use tickpath_model::error::Printable;
use tickpath_model::meter;
use tickpath_model::plan::{Limit, Orders};

/// A file that we wrote has its format's signature within so many bytes.
const SIGNED_BYTES: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Page,
    Still,
    Animation,
    Table,
    Path,
    Orders,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "html" | "htm" => Some(Self::Page),
            "svg" => Some(Self::Still),
            "gif" => Some(Self::Animation),
            "csv" => Some(Self::Table),
            "yaml" | "yml" => Some(Self::Path),
            "json" if Path::new(path.file_stem()?).extension()?.eq_ignore_ascii_case("orders") => Some(Self::Orders),
            _ => None,
        }
    }

    fn write(self, output: &mut impl Write, scene: &Scene, refreshes: bool) -> io::Result<()> {
        let plays = scene.plays();
        match self {
            Self::Path | Self::Orders if scene.findings.shift.is_some() => {
                Err(refusal("the record of a shift is no route; a `Dispatcher` gives orders as they fall due"))
            }
            Self::Page => {
                let named = |play| Ok((Scene::name_of_play(play), display_list(play, Medium::Page)?));
                page::write(output, scene.title(), plays.into_iter().map(named), refreshes)
            }
            Self::Still => still::write(output, &display_list(plays[0], Medium::Still(still::pixels(&scene.ground)))?),
            Self::Animation => animation::write(output, &display_list(plays[0], Medium::Animation)?),
            Self::Table => steps::write(output, scene),
            Self::Path => path::write(output, scene),
            Self::Orders => orders::write(output, scene),
        }
    }

    /// What tells our files from others of the format.
    fn signature(self) -> Vec<u8> {
        match self {
            Self::Page => page::POLICY.into(),
            Self::Still => still::ATTRIBUTES.into(),
            Self::Animation => raster::palette(),
            Self::Table => steps::COLUMNS.join(",").into(),
            Self::Path => path::OPENING.into(),
            Self::Orders => Orders::OPENING.into(),
        }
    }
}

impl Scene {
    /// A page that plays the plan, in one file that needs no network.
    pub fn to_html(&self) -> String {
        String::from_utf8(self.to_bytes(Format::Page)).expect("it is written from strings")
    }

    /// A still of the whole route, with the pick-ups numbered. Gates, guards and doors are as at the start,
    /// or as at the tick when a step breaks a rule.
    pub fn to_svg(&self) -> String {
        String::from_utf8(self.to_bytes(Format::Still)).expect("it is written from strings")
    }

    /// The animation: at most 300 frames and 4 MiB, with moments left out evenly to fit.
    pub fn to_gif(&self) -> Vec<u8> {
        self.to_bytes(Format::Animation)
    }

    /// For the studio: JSON with the name and the display list of each play, the one that tells most first.
    #[doc(hidden)]
    pub fn to_plays(&self) -> String {
        let named = |play| Ok((Scene::name_of_play(play), display_list(play, Medium::Page)?));
        let plays: io::Result<Vec<_>> = meter::run(None, || self.plays().into_iter().map(named).collect());
        serde_json::to_string(&plays.expect("there is no limit")).expect("a display list has no map")
    }

    fn to_bytes(&self, format: Format) -> Vec<u8> {
        let mut bytes = Vec::new();
        let written = meter::run(None, || format.write(&mut bytes, self, self.refreshes));
        written.expect("there is no limit, and memory takes any write");
        bytes
    }
}

/// A file for a [`Scene`].
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    format: Format,
    refreshes: bool,
}

impl Output {
    /// The file's extension names what it is to hold. Nothing is written yet.
    pub fn new(path: impl Into<PathBuf>) -> io::Result<Self> {
        let path = path.into();
        let format = Format::of(&path)
            .ok_or_else(|| refusal("the name must end in .html, .svg, .gif, .csv, .yaml or .orders.json"))?;
        Ok(Self { path, format, refreshes: false })
    }

    /// The file's path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it is for a route, and not for a picture.
    pub fn is_route(&self) -> bool {
        matches!(self.format, Format::Table | Format::Path | Format::Orders)
    }

    /// Whether it is for orders.
    #[doc(hidden)]
    pub fn is_orders(&self) -> bool {
        self.format == Format::Orders
    }

    /// Whether it can hold the record of a shift.
    #[doc(hidden)]
    pub fn suits_a_shift(&self) -> bool {
        matches!(self.format, Format::Page | Format::Still | Format::Table)
    }

    /// One of several, as `shift-30.html` is of `shift.html`.
    #[doc(hidden)]
    #[must_use]
    pub fn numbered(&self, number: usize) -> Self {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}."));
        name.push(self.path.extension().unwrap_or_default());
        Self { path: self.path.with_file_name(name), ..self.clone() }
    }

    /// If it is an HTML page, makes that reload itself whenever the file is written anew.
    #[must_use]
    pub fn refreshing(self) -> Self {
        Self { refreshes: self.format == Format::Page, ..self }
    }

    /// Whether it is a page that reloads itself.
    pub fn refreshes(&self) -> bool {
        self.refreshes
    }

    /// Fails if the file is one of these, under whatever name or link. `Level::files` lists a level's.
    pub fn spare(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> io::Result<()> {
        // Only plain files are compared: opening a named pipe would wait for its other end.
        let is_output = |input: &Path| {
            self.path.is_file() && input.is_file() && same_file::is_same_file(input, &self.path).unwrap_or(false)
        };
        let Some(input) = inputs.into_iter().find(|input| is_output(input.as_ref())) else { return Ok(()) };
        let name = input.as_ref().to_string_lossy();
        Err(refusal(format!("the output would overwrite the input {}: give it another name", Printable(&name))))
    }

    /// Takes an earlier plan out of the file. A route is left empty, and a picture says `why`.
    ///
    /// A file that tickpath did not write is left alone, since a level that cannot be read may name it. A missing one is
    /// made only if it is a page that reloads itself.
    pub fn withdraw(&self, why: &str) -> io::Result<()> {
        let is_due = if self.path.exists() { self.is_ours() } else { self.refreshes };
        if is_due { self.write_notice(why) } else { Ok(()) }
    }

    /// Writes a scene, unless a limit has `stopped` it already. Now and then `check` is given the bytes that the drawing
    /// holds. If a limit comes it is returned, and the file holds no plan.
    #[doc(hidden)]
    pub fn save(
        &self,
        scene: &Scene,
        stopped: Option<Limit>,
        check: impl Fn(usize) -> Result<(), Limit> + 'static,
    ) -> io::Result<Option<Limit>> {
        self.spare(scene.world().read_from.iter())?;
        let limit = Rc::new(Cell::new(scene.stopped_at.or(stopped)));
        let latest = limit.clone();
        let may_go_on = move |bytes| check(bytes).map_err(|limit| latest.set(Some(limit))).is_ok();
        let write = |file: &mut File| {
            let mut output = BufWriter::new(Metered(file));
            self.format.write(&mut output, scene, self.refreshes)?;
            output.flush()
        };
        let written = match limit.get() {
            Some(_) => Err(io::ErrorKind::Other.into()),
            None => meter::run(Some(Box::new(may_go_on)), || write_whole(&self.path, write)),
        };
        let Err(cause) = written else { return Ok(None) };
        match limit.get() {
            Some(Limit::Cancelled) => {
                let cause = io::Error::new(io::ErrorKind::Interrupted, "the drawing was stopped on request");
                // A page that reloads itself is about to get a newer plan.
                if self.refreshes { Err(cause) } else { self.give_up(cause) }
            }
            Some(limit) => self.write_notice(&scene::stopped(limit)).map(|()| Some(limit)),
            None => self.give_up(cause),
        }
    }

    fn give_up<T>(&self, cause: io::Error) -> io::Result<T> {
        self.withdraw(&cause.to_string()).and(Err(cause))
    }

    fn write_notice(&self, why: &str) -> io::Result<()> {
        write_whole(&self.path, |file| match self.format {
            Format::Page => notice::write_page(file, why, self.refreshes),
            Format::Still => notice::write_still(file, why),
            Format::Animation => notice::write_animation(file, why),
            Format::Table => steps::write_empty(file),
            Format::Path => path::write_empty(file),
            Format::Orders => orders::write_empty(file),
        })
    }

    /// Whether the file is there, and tickpath wrote it.
    #[doc(hidden)]
    pub fn is_ours(&self) -> bool {
        let mut beginning = Vec::new();
        let mut read = || File::open(&self.path)?.take(SIGNED_BYTES).read_to_end(&mut beginning);
        let of_a_shift = (self.format == Format::Table).then(|| jobs::COLUMNS.join(",").into());
        let mut signatures = [self.format.signature()].into_iter().chain(of_a_shift);
        self.path.is_file() && read().is_ok() && signatures.any(|own| memchr::memmem::find(&beginning, &own).is_some())
    }
}

/// Counts what is written as work. Once a limit has come, every write fails.
struct Metered<'a>(&'a mut File);

impl Write for Metered<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        meter::work(bytes.len()).map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes a draft, which takes the file's place only once it is whole.
fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // A link is followed, so that it is the file behind it that is replaced.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    let mut draft = tempfile::Builder::new().prefix(".tickpath").make_in(folder, |draft| File::create_new(draft))?;
    write(draft.as_file_mut())?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
