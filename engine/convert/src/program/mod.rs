//! All that is known of one UDF: its classes and objects, the body that each method has, and what rows have run.

mod stand_ins;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use udftwin_jvm::snapshot::{Model, Snapshot};
use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use self::stand_ins::{Models, by_name};
use crate::heap::{Heap, Origin, read};
use crate::ir::{ClassId, Function, Kind, MethodId, ObjectId, Op, Ty, Var};
use crate::java::classes::{Classes, Lack};
use crate::java::descriptor;
use crate::lower::lower;

pub const BUILT_CONDITION: &str = "an error condition that is put together as the row runs";

/// An argument or a result of a call that the JVM answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Constant {
    /// Null too.
    Bits(u64),
    Object(ObjectId),
}

/// A method of `Asked.METHODS`.
pub struct Asked {
    /// The method itself, with its bytecode.
    pub real: MethodId,
    /// None where the JVM threw.
    pub answers: BTreeMap<Vec<Constant>, Option<Constant>>,
}

/// The rows that have run a block.
#[derive(Clone, Copy, Default)]
pub struct Runs {
    pub weight: u32,
    pub last_row: u32,
}

/// What a call to a method runs, and how much of that any row has.
#[derive(Default)]
pub struct Body {
    pub function: Option<Rc<Function>>,
    pub asked: Option<Asked>,
    /// If this is a shortcut: what it stands in for.
    pub original: Option<MethodId>,
    /// One for each block of the function.
    pub blocks_run: Rc<[Cell<Runs>]>,
    /// If the method was named in a virtual call: the body for each class of receiver.
    pub receivers: Vec<(ClassId, MethodId)>,
}

impl Body {
    pub fn has_run(&self) -> bool {
        self.blocks_run.first().is_some_and(|runs| runs.get().weight > 0)
    }
}

impl From<Constant> for Op {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Bits(bits) => Self::Const(bits),
            Constant::Object(object) => Self::Object(object),
        }
    }
}

/// What lean code has seen, besides its blocks.
#[derive(Default)]
pub struct Sightings {
    /// The classes that a method's variable has had at a virtual call.
    pub receivers: FxHashMap<(MethodId, Var), Vec<ClassId>>,
    pub mirrors: BTreeMap<ClassId, ObjectId>,
}

pub struct Program<'a> {
    pub classes: Classes<'a>,
    pub heap: Heap,
    /// `RowFunction.row`, and its receiver.
    pub entry: (MethodId, ObjectId),
    /// The classes of cells: bytes, longs and objects.
    pub cell_classes: [ClassId; 3],
    /// Grows whenever a row needs something that no earlier one did.
    pub discoveries: usize,
    /// None until [`Self::turn_lean`].
    pub lean: Option<Sightings>,
    bodies: Vec<Body>,
    models: Models,
    shortcuts: Models,
    members: Vec<Model>,
    apart: Vec<Model>,
    rare: Vec<Model>,
    asked: BTreeSet<String>,
    stand_ins: HashMap<MethodId, MethodId>,
}

impl<'a> Program<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Result<Self, Lack> {
        let start = snapshot.start()?;
        let (mut classes, mut heap) =
            (Classes::new(snapshot, snapshot.object(start.function)?.0.class), Heap::default());
        let function = heap.name(Origin::Handle(start.function));
        heap.fetch(&mut classes, function)?;
        let signature = format!("({0}){0}", descriptor::OBJECT).into();
        let row = classes
            .method(heap[function].class, &"row".into(), &signature)
            .ok_or("there is no row function")?;
        let cell_classes = [
            classes.well_known("[B")?,
            classes.well_known("[J")?,
            classes.well_known("[Ljava/lang/Object;")?,
        ];
        Ok(Self {
            classes,
            heap,
            entry: (row, function),
            cell_classes,
            discoveries: 0,
            lean: None,
            bodies: Vec::new(),
            models: by_name(start.models),
            shortcuts: by_name(start.shortcuts),
            members: start.members,
            apart: start.apart,
            rare: start.rare,
            asked: start.asked.into_iter().collect(),
            stand_ins: HashMap::new(),
        })
    }

    /// Forgets each body. From here on methods are lowered with shortcuts, and without exceptions.
    pub fn turn_lean(&mut self) {
        (self.lean, self.bodies, self.stand_ins) = (Some(Sightings::default()), Vec::new(), HashMap::new());
    }

    pub fn body(&mut self, method: MethodId) -> &mut Body {
        if self.bodies.len() <= method.index() {
            self.bodies.resize_with(method.index() + 1, Body::default);
        }
        &mut self.bodies[method.index()]
    }

    pub fn function(&mut self, method: MethodId) -> Rc<Function> {
        if let Some(function) = &self.body(method).function {
            return function.clone();
        }
        let function = Rc::new(lower(self, method));
        self.body(method).blocks_run = function.blocks.iter().map(|_| Cell::default()).collect();
        self.body(method).function.insert(function).clone()
    }

    /// Each with the places of its blocks that rows ran.
    pub fn methods_run(&self) -> impl Iterator<Item = (MethodId, Vec<usize>)> + use<'_> {
        let blocks = |body: &Body| {
            (0..body.blocks_run.len()).filter(|at| body.blocks_run[*at].get().weight > 0).collect()
        };
        (0..).map(MethodId).zip(self.bodies.iter().map(blocks))
    }

    pub fn is_exception(&self, class: ClassId) -> bool {
        self.classes.lineage(class).any(|above| &*self.classes[above].name == "java/lang/Throwable")
    }

    /// The models' own questions have no answer but the JVM's.
    pub fn refusal_to_run(&self, asked: MethodId) -> Option<Lack> {
        (self.is_model(asked) || self.is_shortcut(asked))
            .then(|| format!("{}, on what the row itself makes", self.classes.label(asked)).into())
    }

    pub fn left_out(&self, method: MethodId) -> Lack {
        self.refusal_to_run(method).unwrap_or_else(|| {
            format!("{}, which no row of the profile ran", self.classes.label(method)).into()
        })
    }

    /// The text of one of Spark's error conditions, which must be a string of the snapshot.
    pub fn condition(&mut self, text: Option<ObjectId>) -> Result<Rc<str>, Lack> {
        let mut latin1 = || {
            let text = &self.heap[text?];
            let (_, field) = self.classes.field(text.class, "value", "[B")?;
            let bytes =
                self.heap.target_of(read(&text.image, field.offset as usize, Kind::Reference)? as u32)?;
            let bytes = self.fetch(bytes).ok()?;
            let length = read(&self.heap[bytes].image, LENGTH_OFFSET as usize, Kind::Int)? as usize;
            Some(
                String::from_utf8_lossy(&self.heap[bytes].image[ELEMENTS_OFFSET as usize..][..length]).into(),
            )
        };
        Ok(latin1().ok_or(BUILT_CONDITION)?)
    }

    pub fn fetch(&mut self, object: ObjectId) -> Result<ObjectId, Lack> {
        self.heap.fetch(&mut self.classes, object)
    }

    /// A static method of one of udftwin's classes.
    pub fn helper(&mut self, class: &str, name: &str, descriptor: &str) -> Result<MethodId, Lack> {
        let class = self.classes.well_known(&format!("udftwin/model/{class}"))?;
        Ok(self.classes.method(class, &name.into(), &descriptor.into()).ok_or("a model is missing")?)
    }

    /// What runs when `named` is called on an instance of `class`.
    pub fn target(&mut self, named: MethodId, class: ClassId) -> Result<MethodId, Lack> {
        if let Some((_, target)) = self.body(named).receivers.iter().find(|(known, _)| *known == class) {
            return Ok(*target);
        }
        let lack = || {
            format!(
                "{}, which {} has no bytecode for",
                self.classes.label(named),
                self.classes[class].name.replace('/', ".")
            )
        };
        let target = self.stand_in(self.classes.select(class, named).ok_or_else(lack)?)?;
        self.body(named).receivers.push((class, target));
        Ok(target)
    }

    /// The JVM's result of a call to an asked method. None if it has none to give.
    pub fn answer(&mut self, method: MethodId, arguments: Vec<Constant>) -> Option<Constant> {
        let asked = self.body(method).asked.as_ref()?;
        if let Some(known) = asked.answers.get(&arguments) {
            return *known;
        }
        let answer = self.ask(method, &arguments);
        self.discoveries += 1;
        self.body(method).asked.as_mut()?.answers.insert(arguments, answer);
        answer
    }

    fn ask(&mut self, method: MethodId, arguments: &[Constant]) -> Option<Constant> {
        let wire = |argument: &Constant| match *argument {
            Constant::Bits(bits) => Some(bits as i32),
            Constant::Object(object) => self.heap[object].handle.map(|handle| handle as i32),
        };
        let (real, arguments) =
            (&self.classes[method], arguments.iter().map(wire).collect::<Option<Vec<_>>>()?);
        let result = self
            .classes
            .snapshot
            .call(self.classes[real.owner].handle?, &real.name, &real.descriptor, &arguments)
            .ok()?;
        match real.returns()? {
            Ty::Reference if result != 0 => {
                let object = self.heap.name(Origin::Handle(result as u32));
                self.fetch(object).ok().map(Constant::Object)
            }
            ty => Some(Constant::Bits(if ty.is_wide() { result as u64 } else { u64::from(result as u32) })),
        }
    }
}
