//! How strong a spec is: what of the original it covers, and which mutants it kills.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::{Map, Value as Json, json};
use udftwin_generate::Mutant;
use udftwin_jvm::{Counter, Coverage, Place, place_order};

type Count = fn(&Place) -> Counter;

const COUNTERS: [(&str, &str, Count); 4] = [
    ("line", "lines", Place::lines),
    ("branch", "branches", |place| place.branches),
    ("method", "methods", |place| place.methods),
    ("instruction", "instructions", |place| place.instructions),
];
const MAX_CALLS_SHOWN: usize = 4;

pub struct Adequacy {
    pub places: Vec<Place>,
    outside_calls: BTreeMap<String, Vec<String>>,
    mutants: Counter,
    survivors: Vec<Mutant>,
    /// For a source line, why no row can cover it.
    waivers: BTreeMap<String, String>,
}

pub fn is_missed(place: &Place) -> bool {
    place.instructions.missed() + place.branches.missed() > 0
}

pub fn is_open(place: &Place) -> bool {
    place.instructions.open() + place.branches.open() > 0
}

fn what_is_missed(place: &Place) -> String {
    match (place.instructions, place.branches) {
        (Counter { covered: 0, .. }, _) => "not covered".into(),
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

fn figure(name: &str, Counter { covered, total, unreachable }: Counter, waived: usize) -> String {
    let excuses =
        [(unreachable, "unreachable"), (waived, "waived")].into_iter().filter(|(count, _)| *count > 0);
    let excuses: String = excuses.map(|(count, why)| format!(", {count} {why}")).collect();
    format!("{name} {covered}/{total} ({:.0}%{excuses})", percent(covered, total).floor())
}

/// `File.java:7`, or `File.java:7-12`.
fn span(places: &[Place]) -> String {
    match places {
        [first, .., last] => format!("{}-{}", first.place, place_order(&last.place).1),
        _ => places[0].place.clone(),
    }
}

fn in_one_file(a: &Place, b: &Place) -> bool {
    place_order(&a.place).0 == place_order(&b.place).0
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
        let mutants =
            Counter { covered: mutants.len() - survivors.len(), total: mutants.len(), unreachable: 0 };
        let mut adequacy = Self {
            places: coverage.places(),
            outside_calls: coverage.outside_calls,
            mutants,
            survivors,
            waivers,
        };
        adequacy.mutants.unreachable =
            adequacy.survivors.iter().filter(|mutant| !adequacy.may_run(mutant)).count();
        adequacy
    }

    fn may_run(&self, mutant: &Mutant) -> bool {
        self.places.iter().all(|place| place.may_run || place.place != mutant.place)
    }

    /// With how many of the open items are waived.
    fn sum(&self, counter: Count) -> (Counter, usize) {
        let mut sum = Counter::default();
        self.places.iter().for_each(|place| sum += counter(place));
        let waived = self.places.iter().filter(|place| self.waivers.contains_key(&place.place));
        (sum, waived.map(|place| counter(place).open()).sum())
    }

    /// The counters that are under `least` percent, of lines and branches, each with its own percentage.
    pub fn below(&self, least: f64) -> impl Iterator<Item = (&'static str, f64)> {
        let share = |(_, name, counter): &(_, &'static str, _)| {
            let (sum, waived) = self.sum(*counter);
            (*name, percent(sum.covered, sum.total - sum.unreachable - waived))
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
            let (Counter { covered, total, unreachable }, waived) = self.sum(counter);
            (
                name.to_owned(),
                json!({"covered": covered, "total": total, "unreachable": unreachable, "waived": waived}),
            )
        };
        let item = |place: &String, what: &str, open: bool| json!({"source": place, "what": what, "unreachable": !open, "waived": self.waivers.get(place)});
        let missed = self.places.iter().filter(|place| is_missed(place));
        entry["coverage"] = COUNTERS.map(counter).into_iter().collect::<Map<_, _>>().into();
        entry["coverage"]["missed"] =
            missed.map(|place| item(&place.place, &what_is_missed(place), is_open(place))).collect();
        entry["coverage"]["outside_calls"] = json!(self.outside_calls);
        let Counter { covered, total, unreachable } = self.mutants;
        entry["mutants"] = json!({"killed": covered, "total": total, "unreachable": unreachable});
        entry["mutants"]["survivors"] = self
            .survivors
            .iter()
            .map(|mutant| item(&mutant.place, &mutant.description, self.may_run(mutant)))
            .collect();
        entry
    }

    fn waiver(&self, place: &String) -> String {
        self.waivers.get(place).map(|reason| format!(" (waived: {reason})")).unwrap_or_default()
    }

    pub fn headline(&self) -> String {
        let counter = |(_, name, counter)| {
            let (sum, waived) = self.sum(counter);
            figure(name, sum, waived)
        };
        format!("covers {}", COUNTERS.map(counter).join(", "))
    }

    /// Empty if nothing is missed there.
    pub fn remark_on(&self, place: &Place) -> String {
        match (is_missed(place), is_open(place)) {
            (false, _) => String::new(),
            (true, false) => format!("{}, unreachable", what_is_missed(place)),
            (true, true) => what_is_missed(place) + &self.waiver(&place.place),
        }
    }

    /// Neighbours that are missed alike share a line.
    fn write_misses(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let remark = |place: &Place| is_open(place).then(|| self.remark_on(place));
        for run in self.places.chunk_by(|a, b| in_one_file(a, b) && remark(a) == remark(b)) {
            remark(&run[0]).map_or(Ok(()), |remark| write!(f, "\n  {}: {remark}", span(run)))?;
        }
        let is_dead = |place: &Place| is_missed(place) && !is_open(place);
        let runs = self.places.chunk_by(|a, b| in_one_file(a, b) && is_dead(a) == is_dead(b));
        let dead: Vec<_> = runs.filter(|run| is_dead(&run[0])).map(span).collect();
        if !dead.is_empty() {
            write!(f, "\n  no row can reach what is missed at {}", dead.join(", "))?;
        }
        Ok(())
    }
}

impl fmt::Display for Adequacy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.headline())?;
        self.write_misses(f)?;
        for (jar, calls) in &self.outside_calls {
            let more = if calls.len() > MAX_CALLS_SHOWN { ", and more" } else { "" };
            let calls = calls[..calls.len().min(MAX_CALLS_SHOWN)].join(", ");
            write!(f, "\n  a gap: it calls into {jar} ({calls}{more}); --include measures that too")?;
        }
        write!(f, "\nkills {}", figure("mutants", self.mutants, 0))?;
        for Mutant { place, description, .. } in self.survivors.iter().filter(|mutant| self.may_run(mutant)) {
            write!(f, "\n  {place}: survived: {description}{}", self.waiver(place))?;
        }
        Ok(())
    }
}
