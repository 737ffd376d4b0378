//! Throughput, as bars.

use maud::{Html, html};
use udftwin_paths::PathKind;

use crate::output::{count, figure, plural};
use crate::speed_report::{Speed, SpeedReport};

struct Bar {
    label: String,
    path: PathKind,
    value: f64,
    text: String,
}

/// All start at zero, on one scale.
fn chart(bars: &[Bar]) -> Html {
    let longest = bars.iter().map(|bar| bar.value).fold(f64::MIN_POSITIVE, f64::max);
    html! {
        table.chart { @for Bar { label, path, value, text } in bars {
            tr {
                th scope="row" { (label) }
                td.track { div.bar.(path.name()) style=(format!("width: {:.2}%", 100.0 * value / longest)) {} }
                td { (text) }
            }
        } }
    }
}

pub fn throughput(speed: &Speed, threads: usize) -> Html {
    let bar = |(path, value): (PathKind, f64)| {
        let gain = speed.ratio((path, PathKind::Jvm)).filter(|_| path != PathKind::Jvm);
        let gain = gain.map(|gain| format!(", {}x the original", figure(gain))).unwrap_or_default();
        Bar { label: path.to_string(), path, value, text: format!("{} M rows/s{gain}", figure(value / 1e6)) }
    };
    html! {
        h3 { "Throughput" }
        @if speed.timings.is_empty() {
            p { "Not timed: " (speed.why_untimed.as_deref().unwrap_or("a path differs, or none could run")) "." }
        } @else {
            (chart(&speed.rates().map(bar).collect::<Vec<_>>()))
            p.note {
                "Medians over " (count(speed.rows)) " rows, on " (plural(threads, "thread")) "."
                @if speed.gpu.is_some() { " gpu is end to end, with transfers, and has threads of its own." }
                @if cfg!(debug_assertions) { " This is a debug build, so its figures mean little." }
            }
        }
    }
}

/// Nothing unless several UDFs were timed beside their originals.
pub fn gains(results: &SpeedReport) -> Html {
    let bars = results.udfs.iter().flat_map(|speed| {
        speed.rates().filter(|(path, _)| *path != PathKind::Jvm).filter_map(|(path, _)| {
            let value = speed.ratio((path, PathKind::Jvm))?;
            Some(Bar {
                label: format!("{} on {path}", speed.report.name),
                path,
                value,
                text: format!("{}x", figure(value)),
            })
        })
    });
    let bars: Vec<_> = bars.collect();
    html! { @if results.udfs.len() > 1 && bars.len() > 1 { h3 { "Times as fast as the original" } (chart(&bars)) } }
}
