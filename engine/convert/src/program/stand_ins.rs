//! What runs in a method's place.

use std::collections::{BTreeMap, HashMap};

use udftwin_jvm::snapshot::Model;

use super::{Asked, Program};
use crate::ir::{MethodId, Ty};
use crate::java::classes::{Classes, Lack};
use crate::java::descriptor;

/// By `Class.name`.
pub type Models = HashMap<String, Vec<Model>>;

pub fn by_name(all: impl IntoIterator<Item = Model>) -> Models {
    let mut models = Models::new();
    for model in all {
        models
            .entry(model.replaces.split('(').next().unwrap_or_default().to_owned())
            .or_default()
            .push(model);
    }
    models
}

fn key_of(classes: &Classes, method: MethodId) -> String {
    format!("{}.{}", classes[classes[method].owner].name, classes[method].name)
}

/// Whether the model is this very method.
fn is_of(model: &Model, classes: &Classes, method: MethodId) -> bool {
    let method = &classes[method];
    (classes[method.owner].handle, &*method.name, &*method.descriptor)
        == (Some(model.owner), &*model.name, &*model.descriptor)
}

fn model_of(classes: &mut Classes, models: &Models, method: MethodId) -> Result<Option<MethodId>, Lack> {
    let real = &classes[method];
    let fits = |model: &&Model| match model.replaces.find('(') {
        Some(at) => real.descriptor.starts_with(&model.replaces[at..]),
        None => {
            let own = descriptor::split(&model.descriptor).0;
            let (receiver, others) = own.split_at(usize::from(!real.is_static()).min(own.len()));
            !receiver.iter().any(|ty| descriptor::is_primitive(ty))
                && others == descriptor::split(&real.descriptor).0
        }
    };
    let Some(model) = models.get(&key_of(classes, method)).and_then(|models| models.iter().find(fits)) else {
        return Ok(None);
    };
    let owner = classes.of_handle(model.owner)?;
    let found = classes.method(owner, &(*model.name).into(), &(*model.descriptor).into());
    Ok(Some(found.ok_or("a model is missing")?))
}

impl Program<'_> {
    pub fn is_model(&self, method: MethodId) -> bool {
        self.classes[self.classes[method].owner].name.starts_with("udftwin/model/")
    }

    pub fn is_shortcut(&self, method: MethodId) -> bool {
        self.classes[self.classes[method].owner].name.starts_with("udftwin/shortcut/")
    }

    pub fn is_apart(&self, method: MethodId) -> bool {
        self.apart.iter().any(|model| is_of(model, &self.classes, method))
    }

    pub fn is_rare(&self, method: MethodId) -> bool {
        self.rare.iter().any(|model| is_of(model, &self.classes, method))
    }

    /// A shortcut, a model, a method that asks the JVM, or itself.
    pub fn stand_in(&mut self, method: MethodId) -> Result<MethodId, Lack> {
        if let Some(known) = self.stand_ins.get(&method) {
            return Ok(*known);
        }
        let mut stand_in = self.general_stand_in(method)?;
        if let Some(shortcut) =
            model_of(&mut self.classes, &self.shortcuts, method)?.filter(|_| self.lean.is_some())
        {
            // One shortcut may serve several methods, and must know which to fall back on.
            let own = self.classes.add_unlisted(self.classes[shortcut].clone());
            self.body(own).original = Some(std::mem::replace(&mut stand_in, own));
        }
        Ok(*self.stand_ins.entry(method).or_insert(stand_in))
    }

    fn general_stand_in(&mut self, method: MethodId) -> Result<MethodId, Lack> {
        if let Some(model) = model_of(&mut self.classes, &self.models, method)? {
            return Ok(model);
        }
        let real = self.classes[method].clone();
        if let Some(member) = self.members.iter().find(|member| is_of(member, &self.classes, method)) {
            return self.classes.accessor(&real, &member.replaces);
        }
        let takes_constants = real.parameters().iter().all(|ty| matches!(ty, Ty::Int | Ty::Reference));
        if !takes_constants || !self.asked.contains(&key_of(&self.classes, method)) {
            return Ok(method);
        }
        let asking = self.classes.add_unlisted(real);
        self.body(asking).asked = Some(Asked { real: method, answers: BTreeMap::new() });
        Ok(asking)
    }
}
