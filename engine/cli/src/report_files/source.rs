//! The original's source, each line coloured by what the spec's rows cover of it.

use std::collections::HashMap;
use std::path::Path;

use maud::{Html, html};
use udftwin_host::Result;
use udftwin_jvm::{Place, place_order};
use udftwin_verify::to_error;

use crate::adequacy::{Adequacy, is_missed, is_open};
use crate::output::{Progress, first_line, printable};
use crate::session::Session;
use crate::target::Target;

/// The rows are known to end, so no count of steps needs to stop one.
const ANY_STEPS: u64 = 1 << 60;
/// Of a longer file, only the lines near measured ones are shown.
const MAX_WHOLE_LINES: usize = 200;
const CONTEXT_LINES: u32 = 3;
const LEGEND: [(&str, &str); 4] = [
    ("covered", "covered"),
    ("partly", "partly covered"),
    ("missed", "not covered"),
    ("dead", "no row can reach it"),
];

fn measure(session: &Session, target: &Target) -> Result<Adequacy> {
    let progress = Progress::new();
    progress.show(&format!("{}: measuring coverage", target.udf.name));
    let traced = udftwin_paths::trace_original(&target.udf, || session.jvm_of(&target.udf))?;
    let rows: Vec<_> =
        target.specs().flat_map(|(spec, _)| spec.examples()).map(|row| row.args.clone()).collect();
    let waivers = target.udf.config.coverage.clone().unwrap_or_default().waive;
    Ok(Adequacy::new(traced.coverage(&rows, ANY_STEPS).map_err(to_error)?, Vec::new(), waivers))
}

fn class_of(place: &Place) -> &'static str {
    match (is_missed(place), is_open(place), place.instructions.covered) {
        (false, ..) => "covered",
        (true, false, 0) => "dead",
        (true, _, 0) => "missed",
        _ => "partly",
    }
}

fn listing(file: &Path, text: &str, adequacy: Option<&Adequacy>) -> Html {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let places =
        adequacy.iter().flat_map(|adequacy| &adequacy.places).map(|place| (place_order(&place.place), place));
    let places: HashMap<_, _> =
        places.filter(|((own, _), _)| *own == name).map(|((_, line), place)| (line, place)).collect();
    let is_whole = adequacy.is_none() || text.lines().count() <= MAX_WHOLE_LINES;
    let is_shown = |line: u32| {
        is_whole
            || (line.saturating_sub(CONTEXT_LINES)..=line + CONTEXT_LINES)
                .any(|near| places.contains_key(&near))
    };
    html! {
        h4 { (printable(&name)) }
        div.scroll { table.source {
            @for (text, line) in text.lines().zip(1..).filter(|(_, line)| is_shown(*line)) {
                @let place = places.get(&line);
                tr.(place.map_or("", |place| class_of(place))).after-gap[line > 1 && !is_shown(line - 1)] {
                    th scope="row" { (line) }
                    td { (printable(text)) }
                    td.remark { @if let (Some(adequacy), Some(place)) = (adequacy, place) { (adequacy.remark_on(place)) } }
                }
            }
        } }
    }
}

/// Nothing if the UDF has no original.
pub fn original(session: &Session, target: &Target) -> Html {
    let Some(original) = &target.udf.config.original else { return html! {} };
    let sources = original.files(&target.udf.folder).map(|files| files.sources).unwrap_or_default();
    let adequacy = measure(session, target);
    let names: Vec<_> = sources.iter().filter_map(|(file, _)| file.file_name()?.to_str()).collect();
    // A class file names its source without the folder.
    let is_listed = |name: &str| names.iter().filter(|other| **other == name).count() == 1;
    html! {
        h3 { "The original" }
        @match &adequacy {
            Err(why) => p { "Coverage was not measured: " (first_line(&why.to_string())) },
            Ok(adequacy) => {
                p { "The spec " (adequacy.headline()) "." }
                @if !sources.is_empty() { p.legend { @for (class, label) in LEGEND { span.(class) { (label) } } } }
                @let elsewhere = adequacy.places.iter().filter(|place| is_open(place) && !is_listed(place_order(&place.place).0));
                ul { @for place in elsewhere { li { code { (printable(&place.place)) } ": " (adequacy.remark_on(place)) } } }
            }
        }
        @for (file, text) in &sources {
            @let name = file.file_name().unwrap_or_default().to_string_lossy();
            (listing(file, text, adequacy.as_ref().ok().filter(|_| is_listed(&name))))
        }
    }
}
