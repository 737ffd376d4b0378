use udftwin_row::prelude::*;

/// Myers' bit-vector method: 32 rows of one column of the table, as the steps between neighbouring rows.
struct Column {
    up: u32,
    down: u32,
}

impl Column {
    const FIRST: Self = Self { up: !0, down: 0 };

    /// Moves on to the column whose character `matches` those rows. Takes the step from the old column to
    /// the new along the row above, and returns that along the bottom row.
    #[inline(always)]
    fn advance(&mut self, matches: u32, step_above: i8) -> i8 {
        let (rises, falls) = (u32::from(step_above > 0), u32::from(step_above < 0));
        let vertical = matches | self.down;
        let horizontal = (((matches | falls) & self.up).wrapping_add(self.up) ^ self.up) | matches | falls;
        let (right_up, right_down) = (self.down | !(horizontal | self.up), self.up & horizontal);
        let (up, down) = (right_up << 1 | rises, right_down << 1 | falls);
        *self = Self { up: down | !(vertical | up), down: up & vertical };
        (right_up >> 31) as i8 - (right_down >> 31) as i8
    }

    #[inline(always)]
    fn rise_over(&self, rows: u32) -> i32 {
        (self.up & rows).count_ones() as i32 - (self.down & rows).count_ones() as i32
    }
}

#[inline(always)]
pub fn row(left: Option<Str>, right: Option<Str>) -> Row<i32> {
    let (left, right) = (left.or_null()?, right.or_null()?);
    // Rows cost nothing and columns a turn each, so the longer string gives the rows.
    let (long, short) =
        std::hint::select_unpredictable(left.len() >= right.len(), (left, right), (right, left));
    let rows = long.block(0);
    if long.len() > Block::LEN || rows.non_ascii() | short.block(0).non_ascii() != 0 {
        return Ok(any_strings(&long, &short));
    }
    let mut column = Column::FIRST;
    for byte in short.bytes() {
        column.advance(rows.equal_to(byte), 1);
    }
    Ok(short.len() as i32 + column.rise_over(rows.present))
}

/// Java compares UTF-16 units. The table is done in strips of 32 rows.
#[inline(never)]
fn any_strings(long: &str, short: &str) -> i32 {
    let mut columns: Vec<(u16, i8)> = Vec::with_capacity(short.len());
    columns.extend(short.encode_utf16().map(|unit| (unit, 1)));
    let (mut units, mut distance) = (long.encode_utf16().peekable(), columns.len() as i32);
    while units.peek().is_some() {
        let mut halves = [Block { bytes: [0; Block::LEN], present: 0 }; 2];
        for (row, unit) in (0..Block::LEN).zip(&mut units) {
            for (half, byte) in halves.iter_mut().zip(unit.to_le_bytes()) {
                half.bytes[row] = byte;
                half.present |= 1 << row;
            }
        }
        let mut column = Column::FIRST;
        for (unit, step) in &mut columns {
            let [low, high] = unit.to_le_bytes();
            *step = column.advance(halves[0].equal_to(low) & halves[1].equal_to(high), *step);
        }
        distance += column.rise_over(halves[0].present);
    }
    distance
}
