//! What a spec's outcomes, and so a verdict, hold under.

use serde_json::{Value as Json, json};
use udftwin_generate::Domain;
use udftwin_spec::Recording;

#[derive(Default)]
pub struct Conditions {
    domain: Option<String>,
    /// Each is there only if the results depend on it.
    timezone: Option<String>,
    locale: Option<String>,
}

impl Conditions {
    pub fn of(domain: &Domain, recording: Option<&Recording>) -> Self {
        let declared = (!domain.is_everything()).then(|| domain.to_string());
        // A spec that another UDF is held to may be narrower than that UDF's own domain.
        let recorded =
            recording.and_then(|at| at.domain.clone()).filter(|text| Some(text) != declared.as_ref());
        Self {
            domain: declared
                .into_iter()
                .chain(recorded)
                .reduce(|own, spec| format!("{own}; and in the spec, {spec}")),
            timezone: recording.filter(|at| at.zone_matters).map(|at| at.timezone.clone()),
            locale: recording.filter(|at| at.locale_matters).map(|at| at.locale.clone()),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        let lines = [
            self.domain.as_ref().map(|domain| format!("only within the domain {domain}")),
            self.timezone
                .as_ref()
                .map(|zone| format!("results depend on the default time zone, here {zone}")),
            self.locale.as_ref().map(|locale| format!("results depend on the default locale, here {locale}")),
        ];
        lines.into_iter().flatten()
    }

    pub fn add_to(&self, mut entry: Json) -> Json {
        entry["domain"] = json!(self.domain);
        entry["depends_on"] = json!({"timezone": self.timezone.is_some(), "locale": self.locale.is_some()});
        entry
    }
}
