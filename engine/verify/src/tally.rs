use udftwin_values::{MAX_DEFERRED_SHARE, Outcomes};

/// How one path's rows have compared so far. A row counts once, however many encodings it ran in.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub spec_rows: usize,
    pub spec_deferred: usize,
    /// Fresh or real rows for which the reference had an outcome.
    pub other_rows: usize,
    pub other_deferred: usize,
    /// Those for which it had none.
    pub left_out: usize,
    pub differing: usize,
    /// Rows that count as equal because a SQL error matches any exception.
    pub errors_matched: usize,
    pub largest_tolerated: f64,
    pub first_deferral: Option<String>,
    /// A failure that belongs to no row.
    pub fault: Option<String>,
    /// Why the path could not go on.
    pub unavailable: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Equal,
    Differs,
    /// No row differed, but too little was shown.
    NotVerified(String),
}

impl Tally {
    /// Counts `rows` more rows, and the `deferred` ones of `outcomes`.
    pub(crate) fn add(&mut self, from_spec: bool, rows: usize, outcomes: &Outcomes, deferred: &[usize]) {
        let counts = if from_spec {
            [&mut self.spec_rows, &mut self.spec_deferred]
        } else {
            [&mut self.other_rows, &mut self.other_deferred]
        };
        *counts[0] += rows;
        *counts[1] += deferred.len();
        if let Some(stop) = deferred.first().and_then(|row| outcomes.stop_at(*row)) {
            self.first_deferral.get_or_insert_with(|| stop.text.to_string());
        }
    }

    pub fn rows(&self) -> usize {
        self.spec_rows + self.other_rows
    }

    pub fn deferred(&self) -> usize {
        self.spec_deferred + self.other_deferred
    }

    /// What the counts do not say.
    pub fn reason(&self) -> Option<String> {
        match self.verdict() {
            Verdict::NotVerified(why) => Some(why),
            _ => self.fault.clone().or_else(|| self.unavailable.clone()),
        }
    }

    pub fn verdict(&self) -> Verdict {
        let cause = self.first_deferral.as_deref().unwrap_or_default();
        if self.differing > 0 || self.fault.is_some() {
            return Verdict::Differs;
        }
        Verdict::NotVerified(if let Some(why) = &self.unavailable {
            why.clone()
        } else if self.spec_deferred > 0 {
            format!("it deferred {} of the spec's rows ({cause})", self.spec_deferred)
        } else if self.other_deferred as f64 > MAX_DEFERRED_SHARE * self.other_rows as f64 {
            format!("over 1% of the rows were deferred ({cause})")
        } else if self.rows() == 0 || self.left_out > 0 && self.other_rows == 0 {
            "there was no row with an outcome to compare".into()
        } else {
            return Verdict::Equal;
        })
    }
}
