//! Joins ways. Values that differ become parameters, and so do the fields of locals. Locals that cannot be told to
//! stand for one object are allocated, on the sides that have not done so.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use udftwin_row::machine::LENGTH_OFFSET;

use super::arithmetic::Traits;
use super::builder::{Join, Source};
use super::values::{
    BYTES, FEW_ELEMENTS, FIXED_SLICE, Form, Local, LocalId, ONE, Point, SOURCE, START, Val, ZERO,
};
use super::{Evaluator, Way};
use crate::ir::{ClassId, ENTRY, Kind, ObjectId, Slot, Ty, Var};

/// One for each side. None where it is never read, being a field of an object that the side lacks.
type Column = Vec<Option<Val>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Meeting {
    Join,
    Loop,
    /// The head of a loop whose locals keep changing shape. Any that is not the same on each side is allocated.
    LastTry,
}

struct Merge<'m, 'p, 'a> {
    evaluator: &'m mut Evaluator<'p, 'a>,
    sides: &'m mut [Point],
    meeting: Meeting,
    params: Vec<(Var, Column)>,
    by_column: FxHashMap<(Ty, Column), Var>,
    locals: BTreeMap<LocalId, Rc<Local>>,
    merged: FxHashMap<Column, LocalId>,
    /// What each local without an address has become. It can become only one.
    claims: FxHashMap<(usize, LocalId), LocalId>,
    /// The classes of the differing locals whose fields are being merged.
    nest: Vec<ClassId>,
    /// If there are any, the merge starts again once they are allocated.
    misfits: Vec<(usize, Val)>,
}

impl Evaluator<'_, '_> {
    /// None if there are no ways.
    pub(super) fn join(&mut self, mut ways: Vec<Way>, types: &[Ty]) -> Option<Way> {
        if ways.len() > 1 { Some(self.merge(ways, types, Meeting::Join)) } else { ways.pop() }
    }

    pub(super) fn merge(&mut self, ways: Vec<Way>, types: &[Ty], meeting: Meeting) -> Way {
        let (mut sides, values): (Vec<_>, Vec<_>) = ways.into_iter().unzip();
        let held: BTreeSet<_> = self.unit.held.iter().filter_map(|value| value.local()).collect();
        loop {
            self.steps += (sides.len() * (sides[0].locals.len() + types.len())) as u64;
            let (count, (params, by_column, locals, merged, claims, nest, misfits)) =
                (sides.len(), Default::default());
            let mut merge = Merge {
                evaluator: self,
                sides: &mut sides,
                meeting,
                params,
                by_column,
                locals,
                merged,
                claims,
                nest,
                misfits,
            };
            held.iter().for_each(|id| _ = merge.local(vec![Some(Val::Local(*id)); count]));
            let column = |at: usize| values.iter().map(|side| Some(side[at])).collect();
            let values = types.iter().enumerate().map(|(at, ty)| merge.value(*ty, column(at))).collect();
            if merge.misfits.is_empty() {
                return (merge.finish(), values);
            }
            for (side, value) in merge.misfits {
                self.address(&mut sides[side], value);
            }
        }
    }
}

impl Merge<'_, '_, '_> {
    fn finish(self) -> Point {
        let code = &mut self.evaluator.unit.code;
        let blocks: Vec<_> = self.sides.iter().map(|side| side.block).collect();
        let top = blocks.iter().fold(blocks[0], |top, block| code.common_dominator(top, *block));
        let block = code.block_under(top);
        code.function[block].params = self.params.iter().map(|(param, _)| *param).collect();
        let traits: Vec<_> = self.params.iter().map(|(_, column)| self.common_traits(column)).collect();
        let given =
            |(param, column): &(Var, Column)| (*param, column.iter().map(|it| it.unwrap_or(ZERO)).collect());
        let join = Rc::new(Join { block, sides: blocks, params: self.params.iter().map(given).collect() });
        let code = &mut self.evaluator.unit.code;
        for (side, from) in join.sides.iter().enumerate() {
            code.jump(*from, block, &join.params.iter().map(|(_, given)| given[side]).collect::<Vec<_>>());
        }
        for (at, ((param, _), traits)) in join.params.iter().zip(traits).enumerate() {
            code.give_traits(block, *param, traits);
            code.sources
                .extend((self.meeting == Meeting::Join).then(|| (*param, Source::Join(join.clone(), at))));
        }
        let mut seen = self.sides[0].seen.clone();
        seen.retain(|seen| self.sides.iter().all(|side| side.seen.contains(seen)));
        Point { block, locals: self.locals, seen }
    }

    fn common_traits(&self, column: &Column) -> Traits {
        let given =
            column.iter().zip(&*self.sides).filter_map(|(value, side)| Some((*value)?).map(|it| (it, side)));
        let all: Vec<_> = given.map(|(value, side)| self.evaluator.traits_of(side, value)).collect();
        let mut common: Traits = std::array::from_fn(|at| {
            // Null has no class and no home.
            let mut answers =
                all.iter().filter(|traits| at == 0 || at == 3 || traits[0] != Some(ONE)).map(|it| it[at]);
            answers.next().flatten().filter(|first| answers.all(|other| other == Some(*first)))
        });
        common[0] = common[0].filter(|is_zero| *is_zero == ZERO);
        common
    }

    fn resolved(&self, column: &Column) -> Column {
        let code = &self.evaluator.unit.code;
        column
            .iter()
            .zip(&*self.sides)
            .map(|(value, side)| value.map(|it| code.resolve(side.block, it)))
            .collect()
    }

    /// Takes no locals.
    fn plain(&mut self, ty: Ty, column: Column) -> Val {
        for column in [&column, &self.resolved(&column)] {
            let first = column.iter().flatten().next().copied().unwrap_or(ZERO);
            if column.iter().all(|value| value.map_or(first.is_constant(), |value| value == first)) {
                return first;
            }
        }
        let code = &mut self.evaluator.unit.code;
        if let ([first, second], Ty::Int, Meeting::Join) = (&*self.sides, ty, self.meeting)
            && let Some(flag) = code.flag_of_arms([first.block, second.block], [column[0], column[1]])
        {
            return flag;
        }
        // A number that is never read may as well be 0, and then equal numbers stay one variable.
        let column =
            if ty == Ty::Reference { column } else { column.iter().map(|it| it.or(Some(ZERO))).collect() };
        Val::Var(
            *self
                .by_column
                .entry((ty, column.clone()))
                .or_insert_with(|| self.params.push_mut((code.function.add_var(ty), column)).0),
        )
    }

    fn value(&mut self, ty: Ty, column: Column) -> Val {
        if let Some(same) = column[0].filter(|first| column.iter().all(|other| *other == Some(*first)))
            && let Some(id) = same.local()
        {
            self.local(vec![Some(Val::Local(id)); column.len()]);
            return same;
        }
        if column.iter().flatten().all(|value| value.local().is_none()) {
            return self.plain(ty, column);
        }
        let column = self.resolved(&column);
        self.object(&column).unwrap_or_else(|| {
            let addresses =
                column.iter().enumerate().map(|(side, value)| value.map(|it| self.address(side, it)));
            let addresses = addresses.collect();
            self.plain(ty, addresses)
        })
    }

    fn address(&mut self, side: usize, value: Val) -> Val {
        let at = &mut self.sides[side];
        if value.local().is_none_or(|id| self.evaluator.is_never_null(at, at.locals[&id].address)) {
            return self.evaluator.address(at, value);
        }
        self.misfits.push((side, value));
        ZERO
    }

    /// The locals among them, each with its side.
    fn locals_in(&self, column: &Column) -> Vec<(usize, LocalId, Rc<Local>)> {
        let local = |(side, value): (usize, &Option<Val>)| {
            value.and_then(Val::local).map(|id| (side, id, self.sides[side].locals[&id].clone()))
        };
        column.iter().enumerate().filter_map(local).collect()
    }

    /// None if they cannot be one local.
    fn object(&mut self, column: &Column) -> Option<Val> {
        let locals = self.locals_in(column);
        let model = &locals.iter().find(|(.., local)| local.form == FIXED_SLICE).or(locals.first())?.2;
        let (mut otherwise, mut flags, mut present) =
            (None::<Option<ObjectId>>, Column::new(), Column::new());
        for (value, side) in column.iter().zip(&*self.sides) {
            let (flag, own, other) = match *value {
                None => (None, None, None),
                Some(Val::Either { flag, local, otherwise }) => {
                    (Some(Val::Var(flag)), Some(Val::Local(local)), Some(otherwise))
                }
                Some(ZERO) => (Some(ZERO), None, Some(None)),
                Some(Val::Object(id)) if self.evaluator.program.heap[id].class != model.class => {
                    (Some(ZERO), None, Some(Some(id)))
                }
                own => (Some(ONE), own, None),
            };
            let is_alike = |own| {
                self.evaluator.known_class(side, own) == Some(model.class)
                    && self.evaluator.is_never_null(side, own)
            };
            if !own.is_none_or(is_alike)
                || other.is_some_and(|other| *otherwise.get_or_insert(other) != other)
            {
                return None;
            }
            flags.push(flag);
            present.push(own);
        }
        let (first, exists) =
            (Val::Local(locals[0].1), |side: &Point| side.locals.contains_key(&locals[0].1));
        if present.iter().flatten().all(|own| *own == first) && self.sides.iter().all(exists) {
            present.fill(Some(first));
        } else if !self.can_be_one(&present, &locals, model) {
            return None;
        }
        let local = self.local(present);
        Some(match (otherwise, self.plain(Ty::Int, flags)) {
            (Some(otherwise), Val::Var(flag)) => Val::Either { flag, local, otherwise },
            (Some(otherwise), ZERO) => otherwise.map_or(ZERO, Val::Object),
            _ => Val::Local(local),
        })
    }

    fn can_be_one(&self, present: &Column, locals: &[(usize, LocalId, Rc<Local>)], model: &Local) -> bool {
        let has_address = |(side, _, local): &(usize, _, Rc<Local>)| {
            self.evaluator.is_never_null(&self.sides[*side], local.address)
        };
        if model.form == FIXED_SLICE && self.meeting != Meeting::LastTry {
            return locals.iter().all(|local| local.2.form == FIXED_SLICE || has_address(local));
        }
        if locals.iter().all(has_address)
            || self.meeting == Meeting::LastTry
            || self.nest.contains(&model.class)
        {
            return false;
        }
        if locals.iter().all(|(.., local)| self.evaluator.is_immutable(local)) {
            return true;
        }
        let fits = |(.., local): &(_, _, Rc<Local>)| {
            let has_no_elements = local.fields.keys().all(|offset| *offset <= LENGTH_OFFSET);
            let is_as_large =
                locals.iter().all(|(.., other)| other.fields.get(&BYTES) == local.fields.get(&BYTES));
            local.address == ZERO && local.form == model.form && (has_no_elements || is_as_large)
        };
        locals.len() == present.iter().flatten().count() && locals.iter().all(fits)
    }

    /// An object that is in memory, as if it were a local like this one.
    fn as_local(&mut self, side: usize, object: Val, like: &Local) -> Option<Rc<Local>> {
        let (at, evaluator) = (&mut self.sides[side], &mut *self.evaluator);
        let (address, mut fields) = (evaluator.address(at, object), BTreeMap::new());
        if like.form == FIXED_SLICE {
            let length = evaluator.load(at, Kind::Int, Slot::Element, object, Val::int(LENGTH_OFFSET))?;
            fields.extend([
                (SOURCE, (Kind::Long, evaluator.pointer(at.block, address))),
                (START, (Kind::Int, ZERO)),
                (LENGTH_OFFSET, (Kind::Int, length)),
            ]);
        }
        fields.extend(like.fields.get(&BYTES).map(|bytes| (BYTES, *bytes)));
        let finals = evaluator.instance_fields(like.class).filter(|(_, field)| field.is_final);
        let finals: Vec<_> =
            finals.map(|(owner, field)| (owner, Kind::of(&field.descriptor), field.offset as i32)).collect();
        for (owner, kind, offset) in finals {
            fields.insert(
                offset,
                (kind, evaluator.load(at, kind, Slot::Field(owner), address, Val::int(offset))?),
            );
        }
        Some(Rc::new(Local { address, fields, ..*like }))
    }

    /// Takes what [`Self::can_be_one`], or the same local on each side.
    fn local(&mut self, column: Column) -> LocalId {
        if let Some(known) = self.merged.get(&column) {
            return *known;
        }
        let own = self.locals_in(&column);
        let is_same = own.len() == column.len() && own.iter().all(|(_, id, _)| *id == own[0].1);
        let id = if is_same { own[0].1 } else { self.evaluator.new_id() };
        self.merged.insert(column.clone(), id);
        let model = own.iter().find(|(.., local)| local.form == FIXED_SLICE).unwrap_or(&own[0]).2.clone();
        let is_immutable =
            model.form == FIXED_SLICE || own.iter().all(|(.., local)| self.evaluator.is_immutable(local));
        let must_be_allocated = !is_immutable && own.iter().any(|(.., local)| local.address != ZERO)
            || !lie_alike(&own)
            || self.meeting != Meeting::Join && is_being_filled(&own);
        let misfits = self.misfits.len();
        for (side, local, known) in &own {
            let is_shared_out =
                known.form != FIXED_SLICE && *self.claims.entry((*side, *local)).or_insert(id) != id;
            if must_be_allocated || is_shared_out {
                self.address(*side, Val::Local(*local));
            }
        }
        let mut sides = Vec::new();
        for (side, value) in column.iter().enumerate() {
            let known = own.iter().find(|(other, _, local)| {
                *other == side && (model.form != FIXED_SLICE || local.form == FIXED_SLICE)
            });
            let local = value.and_then(|it| {
                known.map(|(.., local)| local.clone()).or_else(|| self.as_local(side, it, &model))
            });
            if value.is_some() && local.is_none() {
                self.misfits.extend(own.iter().map(|(side, id, _)| (*side, Val::Local(*id))));
            }
            sides.push(local);
        }
        if self.misfits.len() == misfits {
            self.nest.extend((!is_same).then_some(model.class));
            let local = self.fields(&sides, &model, is_immutable);
            self.nest.truncate(self.nest.len() - usize::from(!is_same));
            self.locals.insert(id, Rc::new(local));
        }
        id
    }

    fn fields(&mut self, sides: &[Option<Rc<Local>>], model: &Local, is_immutable: bool) -> Local {
        let kinds: BTreeMap<_, _> = sides
            .iter()
            .flatten()
            .flat_map(|local| &local.fields)
            .map(|(offset, (kind, _))| (*offset, *kind))
            .collect();
        let mut fields = BTreeMap::new();
        for (offset, kind) in kinds {
            let held = |local: &Rc<Local>| local.fields.get(&offset).map(|(_, value)| *value);
            if is_immutable
                || sides.iter().flatten().all(|local| local.address == ZERO || held(local).is_some())
            {
                // A slice that is absent must be empty and somewhere, since it may be copied all the same.
                let absent = match (model.form, offset) {
                    (Form::Slice { .. }, SOURCE) if sides.iter().any(Option::is_none) => {
                        Some(self.evaluator.pointer(ENTRY, ZERO))
                    }
                    (Form::Slice { .. }, _) => Some(ZERO),
                    _ => None,
                };
                let column = sides
                    .iter()
                    .map(|local| local.as_ref().map_or(absent, |it| Some(held(it).unwrap_or(ZERO))));
                fields.insert(offset, (kind, self.value(kind.ty(), column.collect())));
            }
        }
        let address = self
            .plain(Ty::Reference, sides.iter().map(|local| local.as_ref().map(|it| it.address)).collect());
        Local { address, fields, ..*model }
    }
}

/// Whether a turn of a loop has set an element of a large array for the first time, as the next will another.
fn is_being_filled(locals: &[(usize, LocalId, Rc<Local>)]) -> bool {
    let length = locals[0].2.fields.get(&LENGTH_OFFSET).map(|(_, length)| length.as_int());
    let is_large = |local: &Local| {
        local.is_array && length.is_some_and(|length| length.is_none_or(|it| it > FEW_ELEMENTS))
    };
    locals.iter().any(|(.., local)| is_large(local) && local.fields.len() != locals[0].2.fields.len())
}

/// Whether no field of one lies across a field of another.
fn lie_alike(locals: &[(usize, LocalId, Rc<Local>)]) -> bool {
    let fields = locals.iter().flat_map(|(.., local)| local.fields.range(0..));
    let mut places: Vec<_> = fields.map(|(offset, (kind, _))| (*offset, *kind)).collect();
    places.sort_by_key(|(offset, _)| *offset);
    places.windows(2).all(|pair| pair[0] == pair[1] || pair[0].0 + pair[0].1.bytes() as i32 <= pair[1].0)
}
