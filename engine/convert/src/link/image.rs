//! Lays out the snapshot: the table of classes, the objects that no row writes to, those that one
//! might, and those that the profile did.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use udftwin_row::machine::{CLASS_COUNT_OFFSET, CLASS_RECORD_BYTES, CLASSES_OFFSET, LEFT_OUT, LENGTH_OFFSET};

use crate::analysis::Findings;
use crate::heap::{Heap, read};
use crate::ir::{ClassFact, ClassId, Function, Inst, Kind, ObjectId, Op};
use crate::java::classes::Lack;
use crate::program::Program;

const MAX_BYTES: usize = 64 << 20;

pub struct Image {
    pub bytes: Vec<u8>,
    /// The offsets of the second and the third kind of object.
    pub scratch: usize,
    pub writable: usize,
    pub addresses: BTreeMap<ObjectId, u32>,
    pub numbers: BTreeMap<ClassId, u32>,
    /// The offsets at which lean code may find an object that is left out. None stands for any array's elements.
    pub lean_gaps: BTreeSet<Option<usize>>,
    /// Those that the objects of lean code may have, arrays aside. Any other that it allocates is a clone.
    pub lean_classes: BTreeSet<ClassId>,
}

fn put(bytes: &mut [u8], offset: usize, value: u32) {
    bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
}

/// Those that the code names, and all that they lead to and that go in.
fn objects_in(
    program: &mut Program,
    functions: &[&Function],
    mirrors: &BTreeMap<ClassId, ObjectId>,
    goes_in: impl Fn(&Heap, ObjectId) -> bool,
) -> Vec<ObjectId> {
    let named = functions.iter().flat_map(|function| function.insts()).flat_map(|inst| match inst.op {
        Op::Object(object) => vec![object],
        Op::Fact(ClassFact::Mirror) => mirrors.values().copied().collect(),
        _ => Vec::new(),
    });
    let mut seen = BTreeSet::new();
    let mut objects: Vec<_> = named.filter(|object| seen.insert(*object)).collect();
    for at in 0.. {
        let Some(&id) = objects.get(at) else { break };
        for offset in program.heap.references(&program.classes, id) {
            let reference = read(&program.heap[id].image, offset, Kind::Reference).unwrap_or(0);
            let target = program.heap.target_of(reference as u32);
            objects.extend(target.filter(|target| goes_in(&program.heap, *target) && seen.insert(*target)));
        }
    }
    objects
}

fn allocated_by(function: &Function) -> Vec<ClassId> {
    // One that is chosen as the row runs reaches its allocation by way of some other use.
    let is_tested = |inst: &Inst, at: usize| inst.op == Op::IsInstance && at == 1;
    let uses = function.insts().flat_map(|inst| {
        inst.args.iter().enumerate().filter(move |(at, _)| !is_tested(inst, *at)).map(|(_, arg)| arg)
    });
    let passed = function.blocks.iter().flat_map(|block| block.end.edges()).flat_map(|edge| &edge.args);
    let used: BTreeSet<_> = uses.chain(passed).collect();
    let class = |inst: &Inst| {
        if let Op::Class(class) = inst.op { used.contains(&inst.result?).then_some(class) } else { None }
    };
    function.insts().filter_map(class).collect()
}

fn classes_in(
    program: &Program,
    findings: &Findings,
    functions: &[&Function],
    objects: &[ObjectId],
) -> BTreeSet<ClassId> {
    let named = functions.iter().flat_map(|function| function.insts()).filter_map(|inst| match inst.op {
        Op::Class(class) => Some(class),
        _ => None,
    });
    let of_objects = objects.iter().flat_map(|id| [Some(program.heap[*id].class), program.heap[*id].mirrors]);
    let found = findings
        .receivers
        .values()
        .flat_map(BTreeMap::keys)
        .chain(&findings.allocated)
        .chain(&findings.exceptions);
    let classes = named.chain(of_objects.flatten()).chain(found.copied());
    classes
        .flat_map(|class| std::iter::successors(Some(class), |class| program.classes[*class].component))
        .collect()
}

impl Image {
    pub fn of(
        program: &mut Program,
        findings: &Findings,
        general: &[&Function],
        lean: &[&Function],
    ) -> Result<Self, Lack> {
        let mut mirrors = program.lean.as_ref().map(|seen| seen.mirrors.clone()).unwrap_or_default();
        let mut objects =
            objects_in(program, general, &findings.mirrors, |_, id| findings.objects.contains(&id));
        let (known, was_read) = (BTreeSet::from_iter(objects.clone()), |heap: &Heap, id| {
            heap.is_fetched(id) && !findings.left_out.contains(&id)
        });
        let leans = objects_in(program, lean, &mirrors, was_read);
        objects.extend(leans.iter().filter(|id| !known.contains(id)));
        mirrors.extend(&findings.mirrors);
        let classes = classes_in(program, findings, &[general, lean].concat(), &objects);
        let others = classes.into_iter().filter(|class| !program.cell_classes.contains(class));
        let classes: Vec<_> = program.cell_classes.into_iter().chain(others).collect();
        let count = classes.len() + 1;
        let subtypes = CLASSES_OFFSET as usize + count * CLASS_RECORD_BYTES as usize;
        let bytes = vec![0; (subtypes + (count * count).div_ceil(8)).next_multiple_of(8)];
        let mut image = Self {
            bytes,
            scratch: 0,
            writable: 0,
            addresses: BTreeMap::new(),
            lean_gaps: BTreeSet::new(),
            lean_classes: leans
                .iter()
                .map(|id| program.heap[*id].class)
                .chain(lean.iter().flat_map(|it| allocated_by(it)))
                .collect(),
            numbers: classes.iter().copied().zip(1..).collect(),
        };
        let part =
            |id: &ObjectId| if program.heap[*id].is_written { 2 } else { u8::from(findings.is_scratch(*id)) };
        [_, image.scratch, image.writable] = [0, 1, 2].map(|wanted| {
            let start = image.bytes.len();
            let mut own: Vec<_> = objects.iter().filter(|id| part(id) == wanted).collect();
            // After a row, all is restored from the first object that it claimed. So large ones come before that.
            own.sort_by_key(|id| Reverse(program.heap[**id].image.len() * usize::from(wanted == 2)));
            for id in own {
                image.addresses.insert(*id, image.bytes.len() as u32);
                image.bytes.extend(&program.heap[*id].image);
            }
            start
        });
        if image.bytes.len() > MAX_BYTES {
            return Err("it reads over 64 MiB of tables".into());
        }
        image.relocate(program, findings);
        for id in leans {
            let (is_array, bytes) = (
                program.classes[program.heap[id].class].component.is_some(),
                &image.bytes[image.addresses[&id] as usize..],
            );
            let offsets = program.heap.references(&program.classes, id).into_iter();
            let gaps =
                offsets.filter(|offset| read(bytes, *offset, Kind::Reference) == Some(LEFT_OUT as u64));
            image.lean_gaps.extend(gaps.map(|offset| (!is_array).then_some(offset)));
        }
        put(&mut image.bytes, CLASS_COUNT_OFFSET as usize, count as u32);
        for (class, number) in classes.iter().zip(1..) {
            let own = &program.classes[*class];
            let component = own.component.map_or(0, |component| image.numbers[&component]);
            let record = CLASSES_OFFSET as usize + number * CLASS_RECORD_BYTES as usize;
            let mirror = mirrors.get(class).and_then(|mirror| image.addresses.get(mirror));
            for (at, value) in [own.size, component, mirror.copied().unwrap_or(0)].into_iter().enumerate() {
                put(&mut image.bytes, record + 4 * at, value);
            }
            for (_, other) in
                classes.iter().zip(1..).filter(|(other, _)| program.classes.is_subtype(*class, **other))
            {
                let bit = other * count + number;
                image.bytes[subtypes + bit / 8] |= 1 << (bit % 8);
            }
        }
        Ok(image)
    }

    /// Gives each object its class's number, and each reference its target's address.
    fn relocate(&mut self, program: &mut Program, findings: &Findings) {
        for (id, address) in &self.addresses {
            let (object, bytes) = (&program.heap[*id], &mut self.bytes[*address as usize..]);
            put(bytes, 0, self.numbers[&object.class]);
            object
                .mirrors
                .into_iter()
                .for_each(|class| put(bytes, LENGTH_OFFSET as usize, self.numbers[&class]));
            for offset in program.heap.references(&program.classes, *id) {
                let target = program.heap.target_of(read(bytes, offset, Kind::Reference).unwrap_or(0) as u32);
                let address =
                    |target| self.addresses.get(&target).filter(|_| !findings.left_out.contains(&target));
                put(
                    bytes,
                    offset,
                    target.map_or(0, |target| address(target).copied().unwrap_or(LEFT_OUT as u32)),
                );
            }
        }
    }
}
