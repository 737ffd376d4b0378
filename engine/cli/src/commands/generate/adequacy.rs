//! How strong a spec is: what of the original it covers, and which mutants it kills.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Map, Value as Json, json};
use udftwin_generate::Mutant;
use udftwin_jvm::{Counter, Coverage, Place, place_order};

const COUNTERS: [(&str, &str, fn(&Place) -> Counter); 4] = [
    ("line", "lines", Place::lines),
    ("branch", "branches", |place| place.branches),
    ("method", "methods", |place| place.methods),
    ("instruction", "instructions", |place| place.instructions),
];
const MAX_CALLS_SHOWN: usize = 4;

pub struct Adequacy {
    places: Vec<Place>,
    outside_calls: BTreeMap<String, Vec<String>>,
    mutants: usize,
    survivors: Vec<Mutant>,
    /// For a source line, why no row can cover it.
    waivers: BTreeMap<String, String>,
}

fn is_missed(place: &Place) -> bool {
    place.instructions.missed() + place.branches.missed() > 0
}

fn what_is_missed(place: &Place) -> String {
    match (place.instructions, place.branches) {
        (Counter { covered: 0, .. }, _) => "never runs to its end".into(),
        (_, branches) if branches.missed() > 0 => {
            format!("{} of {} branches missed", branches.missed(), branches.total)
        }
        (instructions, _) => {
            format!("{} of {} instructions missed", instructions.missed(), instructions.total)
        }
    }
}

fn percent(part: usize, total: usize) -> f64 {
    if total == 0 { 100.0 } else { 100.0 * part as f64 / total as f64 }
}

impl Adequacy {
    pub fn new(
        coverage: Coverage,
        mut mutants: Vec<(Mutant, bool)>,
        waivers: BTreeMap<String, String>,
    ) -> Self {
        mutants.retain(|(mutant, _)| !mutant.slip);
        let mut survivors: Vec<_> =
            mutants.iter().filter(|(_, killed)| !killed).map(|(mutant, _)| mutant.clone()).collect();
        survivors.sort_by(|a, b| place_order(&a.place).cmp(&place_order(&b.place)));
        Self {
            places: coverage.places(),
            outside_calls: coverage.outside_calls,
            mutants: mutants.len(),
            survivors,
            waivers,
        }
    }

    /// With how many of the missed items are waived.
    fn sum(&self, counter: fn(&Place) -> Counter) -> (Counter, usize) {
        let mut sum = Counter::default();
        self.places.iter().for_each(|place| sum += counter(place));
        let waived = self.places.iter().filter(|place| self.waivers.contains_key(&place.place));
        (sum, waived.map(|place| counter(place).missed()).sum())
    }

    /// The counters that are under `least` percent, of lines and branches, each with its own percentage.
    pub fn below(&self, least: f64) -> impl Iterator<Item = (&'static str, f64)> {
        let share = |(_, name, counter): &(_, &'static str, _)| {
            let (sum, waived) = self.sum(*counter);
            (*name, percent(sum.covered + waived, sum.total))
        };
        COUNTERS[..2].iter().map(share).filter(move |(_, share)| *share < least)
    }

    /// The waivers of lines that have nothing to waive, as when the source has moved.
    pub fn idle_waivers(&self) -> impl Iterator<Item = &String> {
        let missed = || self.places.iter().filter(|place| is_missed(place)).map(|place| &place.place);
        let survived = || self.survivors.iter().map(|mutant| &mutant.place);
        self.waivers.keys().filter(move |waived| !missed().chain(survived()).any(|place| place == *waived))
    }

    pub fn add_to(&self, mut entry: Json) -> Json {
        let counter = |(name, _, counter): (&str, _, _)| {
            let (Counter { covered, total }, waived) = self.sum(counter);
            (name.to_owned(), json!({"covered": covered, "total": total, "waived": waived}))
        };
        let item = |place: &String, what: &str| json!({"source": place, "what": what, "waived": self.waivers.get(place)});
        let missed = self.places.iter().filter(|place| is_missed(place));
        entry["coverage"] = COUNTERS.map(counter).into_iter().collect::<Map<_, _>>().into();
        entry["coverage"]["missed"] =
            missed.map(|place| item(&place.place, &what_is_missed(place))).collect();
        entry["coverage"]["outside_calls"] = json!(self.outside_calls);
        let survivors: Vec<_> =
            self.survivors.iter().map(|mutant| item(&mutant.place, &mutant.description)).collect();
        entry["mutants"] =
            json!({"killed": self.mutants - survivors.len(), "total": self.mutants, "survivors": survivors});
        entry
    }

    fn write_item(&self, f: &mut fmt::Formatter, place: &String, what: &str) -> fmt::Result {
        let waiver = self.waivers.get(place).map(|reason| format!(" (waived: {reason})"));
        write!(f, "\n  {place}: {what}{}", waiver.unwrap_or_default())
    }
}

impl fmt::Display for Adequacy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counter = |(_, name, counter): (_, &str, _)| {
            let (Counter { covered, total }, waived) = self.sum(counter);
            let waived = if waived == 0 { String::new() } else { format!(", {waived} waived") };
            format!("{name} {covered}/{total} ({:.0}%{waived})", percent(covered, total).floor())
        };
        write!(f, "covers {}", COUNTERS.map(counter).join(", "))?;
        for place in self.places.iter().filter(|place| is_missed(place)) {
            self.write_item(f, &place.place, &what_is_missed(place))?;
        }
        for (jar, calls) in &self.outside_calls {
            let more = if calls.len() > MAX_CALLS_SHOWN { ", and more" } else { "" };
            let calls = calls[..calls.len().min(MAX_CALLS_SHOWN)].join(", ");
            write!(f, "\n  a gap: it calls into {jar} ({calls}{more}); --include measures that too")?;
        }
        let killed = self.mutants - self.survivors.len();
        write!(
            f,
            "\nkills mutants {killed}/{} ({:.0}%)",
            self.mutants,
            percent(killed, self.mutants).floor()
        )?;
        self.survivors.iter().try_for_each(|mutant| {
            self.write_item(f, &mutant.place, &format!("survived: {}", mutant.description))
        })
    }
}
