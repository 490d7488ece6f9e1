//! Turns a switch that only chooses among constants into arithmetic, or a load from a table.

use landfall_ir::*;

use crate::cleanup::terminators::{is_dead_end, narrow};
use crate::pass::{Context, Pass};

#[derive(Default)]
pub struct Tables;

const FEWEST_CASES: usize = 3;
/// How many entries a table may have for each case.
const SPARSEST: u64 = 3;
const MOST_PHIS: usize = 4;

/// The constants that a switch gives the phis of one block.
struct Table {
    join: Block,
    least: i64,
    /// For each phi, its value for each number from `least` on.
    columns: Vec<Vec<Value>>,
    length: u64,
}

impl Pass for Tables {
    fn run(&mut self, cx: &mut Context, f: &mut Function) -> bool {
        let mut changed = false;
        for position in 0..f.blocks().len() {
            let block = f.blocks()[position];
            if let Some(table) = Table::of(cx.m, f, block) {
                table.replace(cx.m, f, block);
                changed = true;
            }
        }
        changed
    }
}

/// The block where an edge from a switch first does something, and the predecessor by which it gets there.
fn destination(f: &Function, block: Block, target: Block) -> (Block, Block) {
    match f.first(target) {
        Some(first) if f[first].op == Op::Jump => (f.successors(target)[0], target),
        _ => (target, block),
    }
}

impl Table {
    fn of(m: &Module, f: &Function, block: Block) -> Option<Table> {
        let (switch, targets) = (f.terminator(block), f.successors(block));
        if f[switch].op != Op::Switch || !(FEWEST_CASES + 1..=4096).contains(&targets.len()) {
            return None;
        }
        let join = destination(f, block, targets[1]).0;
        if targets[1..].iter().any(|&target| destination(f, block, target).0 != join)
            || !(1..=MOST_PHIS).contains(&f.phis(join).count())
        {
            return None;
        }
        let cases: Vec<i64> = f.args(switch).skip(1).map(|case| m.as_signed(case)).collect::<Option<_>>()?;
        let (least, greatest) = (*cases.iter().min()?, *cases.iter().max()?);
        let length =
            greatest.abs_diff(least).checked_add(1).filter(|&length| length <= SPARSEST * cases.len() as u64)?;
        let entry = |phi: Inst, target: Block| {
            let (reached, source) = destination(f, block, target);
            (reached == join).then(|| f.phi_value(phi, source)).filter(|&value| m.as_int(value).is_some())
        };
        let column = |phi: Inst| {
            let has_no_holes = length == cases.len() as u64 || is_dead_end(f, targets[0]);
            let mut column = vec![entry(phi, targets[usize::from(has_no_holes)])?; length as usize];
            for (case, &target) in cases.iter().zip(&targets[1..]) {
                column[case.abs_diff(least) as usize] = entry(phi, target)?;
            }
            Some(column)
        };
        Some(Table { join, least, columns: f.phis(join).map(column).collect::<Option<_>>()?, length })
    }

    fn replace(&self, m: &Module, f: &mut Function, block: Block) {
        let (switch, default, lookup) = (f.terminator(block), f.successors(block)[0], f.add_block());
        let mut b = Builder::before(m, f, switch);
        let value = b.f.arg(switch, 0);
        let index = b.binary_imm(Op::Sub, value, self.least);
        let within = if is_dead_end(b.f, default) {
            Value::TRUE
        } else {
            b.icmp(IntPredicate::Ule, index, m.int(b.ty(value), self.length - 1))
        };
        b.at = Position::End(lookup);
        let mut cursor = Cursor::new(b.f, self.join);
        for column in &self.columns {
            let (phi, found) = (cursor.next_phi(b.f).expect("a phi for each column"), look_up(&mut b, column, index));
            b.f.add_phi_entry(phi, lookup, found);
        }
        b.jump(self.join);
        narrow(f, block, InstData::new(Op::Branch, Type::VOID), &[within], &[lookup, default]);
    }
}

fn look_up(b: &mut Builder, column: &[Value], index: Value) -> Value {
    let (m, ty) = (b.m, b.ty(column[0]));
    let numbers: Vec<u64> = column.iter().filter_map(|&entry| m.as_int(entry)).collect();
    let step = numbers[1].wrapping_sub(numbers[0]);
    if numbers.windows(2).all(|pair| m.int(ty, pair[0].wrapping_add(step)) == m.int(ty, pair[1])) {
        let index = b.resize(Op::ZExt, index, ty);
        let scaled = b.binary(Op::Mul, index, m.int(ty, step));
        return b.binary(Op::Add, scaled, column[0]);
    }
    let word = m.types.index_type(Type::PTR);
    let index = b.resize(Op::ZExt, index, word);
    let bits = numbers.iter().fold(1, |all, number| all | number).ilog2() + 1;
    let element = if bits == 1 { 1 } else { bits.next_power_of_two().max(8) };
    let found = if numbers.len() * element as usize <= m.types.bits(word) as usize {
        let packed = numbers.iter().rev().fold(0, |all: u64, number| all << element | number);
        let position = b.binary(Op::Mul, index, m.int(word, element.into()));
        let shifted = b.binary(Op::LShr, m.int(word, packed), position);
        b.cast(Op::Trunc, shifted, Type::int(element))
    } else {
        let element = Type::int(element.max(8));
        let entries: Vec<Value> = numbers.iter().map(|&number| m.int(element, number)).collect();
        let contents = m.aggregate(m.types.array(element, entries.len() as u64), &entries);
        let address = b.gep(
            Flags::INBOUNDS | Flags::NUW,
            element,
            m.constant(Type::PTR, ConstantKind::AddressOf(contents)),
            index,
        );
        b.load(element, address, m.types.align(element))
    };
    b.resize(Op::ZExt, found, ty)
}
