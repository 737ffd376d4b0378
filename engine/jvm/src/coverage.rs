//! JaCoCo's counters for a UDF and its local helpers, by source line.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use serde::Deserialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Counter {
    pub covered: usize,
    pub total: usize,
    /// Those that no row could cover.
    pub unreachable: usize,
}

impl Counter {
    pub fn missed(self) -> usize {
        self.total - self.covered
    }

    /// Those that some row might yet cover.
    pub fn open(self) -> usize {
        self.missed() - self.unreachable
    }
}

impl AddAssign for Counter {
    fn add_assign(&mut self, other: Self) {
        self.covered += other.covered;
        self.total += other.total;
        self.unreachable += other.unreachable;
    }
}

/// One source line, or a method that has no line numbers.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Place {
    pub place: String,
    is_line: bool,
    pub may_run: bool,
    pub instructions: Counter,
    pub branches: Counter,
    /// Those that start here.
    pub methods: Counter,
}

impl Place {
    /// A line is covered if any of it ran.
    pub fn lines(&self) -> Counter {
        let total = usize::from(self.is_line);
        let unreachable =
            usize::from(self.is_line && self.instructions.unreachable == self.instructions.total);
        Counter { covered: self.instructions.covered.min(total), total, unreachable }
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    pub(crate) methods: Vec<String>,
    items: Vec<Place>,
    /// For each library's jar, the methods in it that are called, and not looked into.
    pub outside_calls: BTreeMap<String, Vec<String>>,
}

impl Coverage {
    /// In order of file and line. A lambda shares its line with the method around it.
    pub fn places(&self) -> Vec<Place> {
        let mut places: BTreeMap<_, Place> = BTreeMap::new();
        for item in &self.items {
            let merge = |place: &mut Place| {
                place.instructions += item.instructions;
                place.branches += item.branches;
                place.may_run |= item.may_run;
                place.methods += item.methods;
            };
            places.entry(place_order(&item.place)).and_modify(merge).or_insert_with(|| item.clone());
        }
        places.into_values().collect()
    }
}

/// Sorts `File.java:9` before `File.java:10`.
pub fn place_order(place: &str) -> (&str, u32) {
    place.rsplit_once(':').and_then(|(file, line)| Some((file, line.parse().ok()?))).unwrap_or((place, 0))
}
