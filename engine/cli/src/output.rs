//! Results go to stdout and progress to stderr. A closed pipe is no reason to panic.

use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        let text = format!($($text)*);
        let _ = $crate::output::BARS.suspend(|| writeln!(std::io::stdout(), "{text}"));
    }};
}

macro_rules! note {
    ($($text:tt)*) => {{
        use std::io::Write;
        let text = $crate::output::printable(&format!($($text)*));
        let _ = $crate::output::BARS.suspend(|| writeln!(std::io::stderr(), "{text}"));
    }};
}

pub(crate) use {note, say};

/// The bars, which are drawn only on a terminal, and make way for each line that is printed.
pub static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
const TICK: Duration = Duration::from_millis(120);

/// A line on a terminal's stderr that each update replaces, and that goes when dropped.
pub struct Progress(ProgressBar);

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ")
}

impl Progress {
    pub fn new() -> Self {
        Self(BARS.add(ProgressBar::no_length().with_style(style(""))))
    }

    fn draw(&self, template: &str, text: &str) {
        if !self.0.is_hidden() {
            self.0.set_style(style(template));
            self.0.set_message(printable(text));
            self.0.enable_steady_tick(TICK);
        }
    }

    /// The start of a step of long work. A log gets a line for each.
    pub fn stage(&self, text: &str) {
        if self.0.is_hidden() { note!("{text}") } else { self.show(text) }
    }

    /// Work of no known length.
    pub fn show(&self, text: &str) {
        self.draw("{spinner} {elapsed:>3} {wide_msg}", text);
    }

    /// Work of `total` steps, which [`Self::advance_to`] counts.
    pub fn start_bar(&self, text: &str, total: usize) {
        self.0.set_length(total as u64);
        self.draw("{msg} [{wide_bar}] {human_pos}/{human_len} {elapsed:>3}", text);
    }

    pub fn advance_to(&self, done: usize) {
        self.0.set_position(done as u64);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        BARS.remove(&self.0);
    }
}

/// Whether results get colours: on a terminal, unless `NO_COLOR` is set, or anywhere under `CLICOLOR_FORCE`.
pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never
}

/// With each character that could move a terminal's cursor, or reorder its text, spelled out.
pub fn printable(text: &str) -> String {
    let acts = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t')
            || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|c| if acts(c) { format!("<U+{:04X}>", c as u32) } else { c.into() }).collect()
}

/// A table that is also Markdown.
pub fn table(header: Vec<String>, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    udftwin_scenario::markdown_table(false).set_header(header).add_rows(rows).to_string()
}

pub fn indent(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{line}", "")).collect::<Vec<_>>().join("\n")
}

/// `1234567` as `1,234,567`.
pub fn count(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

pub fn plural(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// Of a message that goes on with a log.
pub fn first_line(message: &str) -> String {
    message.lines().next().unwrap_or_default().trim_end_matches(':').into()
}

/// Three significant digits.
pub fn figure(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{number:.decimals$}")
}
