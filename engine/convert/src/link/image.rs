//! Lays out the snapshot: the table of classes, the objects that no row writes to, and then the others.

use std::collections::BTreeMap;

use udftwin_row::machine::{CLASS_COUNT_OFFSET, CLASS_RECORD_BYTES, CLASSES_OFFSET, LEFT_OUT, LENGTH_OFFSET};

use super::reach::Reached;
use crate::heap::{Origin, read};
use crate::ir::{ClassId, Kind, ObjectId};
use crate::java::classes::Lack;
use crate::program::Program;

const MAX_BYTES: usize = 64 << 20;

pub struct Image {
    pub bytes: Vec<u8>,
    /// The offset of the first object that a row may change.
    pub writable: usize,
    pub addresses: BTreeMap<ObjectId, u32>,
    pub numbers: BTreeMap<ClassId, u32>,
}

fn put(bytes: &mut [u8], offset: usize, value: u32) {
    bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
}

impl Image {
    pub fn of(program: &mut Program, reached: &Reached) -> Result<Self, Lack> {
        let (mut objects, mut classes) = (reached.objects.clone(), reached.classes.clone());
        let mut mirrors = BTreeMap::new();
        if reached.needs_mirrors {
            classes.insert(program.classes.well_known("java/lang/Class")?);
            for class in &classes {
                let mirror = program.heap.name(Origin::Mirror(*class));
                mirrors.insert(*class, program.fetch(mirror)?);
            }
            objects.extend(mirrors.values());
        }
        let others = classes.into_iter().filter(|class| !program.cell_classes.contains(class));
        let classes: Vec<_> = program.cell_classes.into_iter().chain(others).collect();
        let count = classes.len() + 1;
        let subtypes = CLASSES_OFFSET as usize + count * CLASS_RECORD_BYTES as usize;
        let bytes = vec![0; (subtypes + (count * count).div_ceil(8)).next_multiple_of(8)];
        let mut image = Self {
            bytes,
            writable: 0,
            addresses: BTreeMap::new(),
            numbers: classes.iter().copied().zip(1..).collect(),
        };
        for is_written in [false, true] {
            image.writable = image.bytes.len();
            for id in objects.iter().filter(|id| program.heap[**id].is_written == is_written) {
                image.addresses.entry(*id).or_insert_with(|| {
                    image.bytes.extend(&program.heap[*id].image);
                    (image.bytes.len() - program.heap[*id].image.len()) as u32
                });
            }
        }
        if image.bytes.len() > MAX_BYTES {
            return Err("it reads over 64 MiB of tables".into());
        }
        image.relocate(program);
        put(&mut image.bytes, CLASS_COUNT_OFFSET as usize, count as u32);
        for (class, number) in classes.iter().zip(1..) {
            let own = &program.classes[*class];
            let component = own.component.map_or(0, |component| image.numbers[&component]);
            let record = CLASSES_OFFSET as usize + number * CLASS_RECORD_BYTES as usize;
            for (at, value) in
                [own.size, component, mirrors.get(class).map_or(0, |mirror| image.addresses[mirror])]
                    .into_iter()
                    .enumerate()
            {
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
    fn relocate(&mut self, program: &mut Program) {
        for (id, address) in &self.addresses {
            let (object, bytes) = (&program.heap[*id], &mut self.bytes[*address as usize..]);
            put(bytes, 0, self.numbers[&object.class]);
            object
                .mirrors
                .into_iter()
                .for_each(|class| put(bytes, LENGTH_OFFSET as usize, self.numbers[&class]));
            for (offset, _) in program.heap.references(&program.classes, *id) {
                let target = program.heap.target_of(read(bytes, offset, Kind::Reference).unwrap_or(0) as u32);
                put(
                    bytes,
                    offset,
                    target
                        .map_or(0, |target| self.addresses.get(&target).copied().unwrap_or(LEFT_OUT as u32)),
                );
            }
        }
    }
}
