//! Seeded random functions for tests: many live values, fixed registers, calls, irreducible loops, landing
//! pads, edges that the runtime takes, and a stack pointer that moves. They are valid, but not meant to be run.

use crate::mir::*;

/// `LANDFALL_SEEDS` asks for a longer campaign.
pub(crate) fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("LANDFALL_SEEDS").map_or(400, |count| count.parse().expect("a number of seeds"))
}

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        (self.0 >> 33) as usize % limit
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    LandingPad,
    /// Entered by the Windows runtime.
    Resumed,
}

/// A block whose edges are chosen before its code, so that its dominators are known.
#[derive(Clone)]
struct Outline {
    block: Block,
    kind: Kind,
    successors: Vec<usize>,
    /// Where its last call unwinds to.
    unwind: Option<usize>,
    dominator: usize,
    /// The values that the blocks it dominates may use.
    available: Vec<Reg>,
}

pub(crate) struct Generator {
    random: Random,
    f: Function,
    outlines: Vec<Outline>,
    values: Vec<Reg>,
    /// How far back among `values` an operand may be.
    reach: usize,
    classes: Vec<Class>,
    moves_stack: bool,
    /// Blocks are short enough for some to need no frame.
    is_small: bool,
}

impl Generator {
    pub fn function(seed: u64) -> Function {
        let mut random = Random(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mode = random.pick(&[Mode::I686, Mode::X64]);
        let mut f = Function::new(Convention::c(mode, random.one_in(3)));
        f.convention.frame_pointer = random.one_in(4);
        f.returns_twice = random.one_in(30);
        f.new_slot(32, if random.one_in(5) { 64 } else { 4 });
        let mut classes = vec![Class::Gpr32, mode.word_class(), mode.word_class(), mode.word_class()];
        classes.extend(&[Class::Xmm64, Class::Xmm128, Class::Xmm32][..random.below(4)]);
        let (reach, moves_stack) = (random.pick(&[4, 12, 40, 200]), random.one_in(4));
        let is_small = random.one_in(4);
        let (outlines, values) = (Vec::new(), Vec::new());
        let mut generator = Generator { random, f, outlines, values, reach, classes, moves_stack, is_small };
        generator.outline();
        (0..generator.outlines.len()).for_each(|index| generator.block(index));
        generator.f
    }

    fn outline(&mut self) {
        let count = 1 + self.random.pick(&[0, 3, 8, 20]) + self.random.below(3);
        for index in 0..count {
            let special = if self.f.convention.windows { Kind::Resumed } else { Kind::LandingPad };
            let kind = if index > 1 && self.random.one_in(7) { special } else { Kind::Plain };
            let block = self.f.new_block();
            self.f.blocks[block].cold = self.random.one_in(10);
            if index > 0 && self.moves_stack {
                self.f.blocks[block].depth = 8 * self.random.below(3) as i32;
            }
            if kind == Kind::Resumed {
                self.f.blocks[block].entry = Entry::Resumed;
            } else if index > 0 {
                let count = if self.random.one_in(60) {
                    60
                } else {
                    self.random.below(if self.is_small { 2 } else { self.reach.min(12) })
                };
                let params: Vec<Reg> = (0..count).map(|_| self.any_register()).collect();
                self.f.set_params(block, &params);
            }
            let (successors, available) = (Vec::new(), Vec::new());
            self.outlines.push(Outline { block, kind, successors, unwind: None, dominator: 0, available });
        }
        // An edge from an earlier block makes each reachable, and puts it after its dominators.
        for target in 1..count {
            let source = if self.random.one_in(3) { self.random.below(target) } else { target - 1 };
            if !self.connect(source, target) {
                self.connect(target - 1, target);
            }
        }
        for _ in 0..if count > 1 { self.random.below(count + 1) } else { 0 } {
            let (source, target) = (self.random.below(count), 1 + self.random.below(count - 1));
            self.connect(source, target);
        }
        self.find_dominators();
    }

    fn connect(&mut self, source: usize, target: usize) -> bool {
        let (kind, outline) = (self.outlines[target].kind, &mut self.outlines[source]);
        match kind {
            Kind::Plain if !outline.successors.contains(&target) => outline.successors.push(target),
            Kind::LandingPad | Kind::Resumed if outline.unwind.is_none() => outline.unwind = Some(target),
            _ => return false,
        }
        true
    }

    fn find_dominators(&mut self) {
        let mut sets = vec![u64::MAX; self.outlines.len()];
        sets[0] = 1;
        for _ in 0..sets.len() {
            for (source, outline) in self.outlines.iter().enumerate() {
                for &target in outline.successors.iter().chain(&outline.unwind) {
                    sets[target] &= sets[source] | 1 << target;
                }
            }
        }
        for (index, outline) in self.outlines.iter_mut().enumerate().skip(1) {
            outline.dominator = (sets[index] & !(1 << index)).ilog2() as usize;
        }
    }

    fn any_register(&mut self) -> Reg {
        let class = self.random.pick(&self.classes);
        self.f.new_reg(class)
    }

    fn result(&mut self, class: Class) -> Reg {
        let value = self.f.new_reg(class);
        self.values.push(value);
        value
    }

    /// A recent value of this class, or else a new constant.
    fn operand(&mut self, class: Class) -> Reg {
        let recent = self.values.iter().rev().take(self.reach).copied();
        let candidates: Vec<Reg> = recent.filter(|&value| self.f.class(value) == class).collect();
        if !candidates.is_empty() && !self.random.one_in(12) {
            return self.random.pick(&candidates);
        }
        let (value, symbol) = (self.result(class), Address::symbol(Symbol(1), RelocKind::Absolute));
        let inst = match (class.is_xmm(), self.random.below(4)) {
            (_, 0) => Inst::define(Op::Undefined, Size::B32, value),
            (true, 1) => Inst::define(Op::Zero, Size::B32, value),
            (true, _) => Inst::unary(Op::Movaps, Size::B32, value, symbol).invariant(),
            (false, 1) => Inst::unary(Op::Mov, class.size(), value, Address::incoming(0)).invariant(),
            (false, _) => Inst::constant(class.size(), value, self.random.pick(&[0, 7, -1, 1 << 31, 1 << 40])),
        };
        self.f.emit(inst);
        value
    }

    fn word(&mut self) -> Reg {
        self.operand(self.f.mode().word_class())
    }

    fn address(&mut self) -> Address {
        let base = if self.random.one_in(4) { Address::slot(Slot::from_u32(0)) } else { Address::base(self.word()) };
        if self.random.one_in(3) { base.indexed(self.word(), 2) } else { base }
    }

    fn source(&mut self, class: Class) -> Operand {
        if self.random.one_in(5) { self.address().into() } else { self.operand(class).into() }
    }

    fn block(&mut self, index: usize) {
        let Outline { block, kind, successors, unwind, dominator, .. } = self.outlines[index].clone();
        self.values = self.outlines[dominator].available.clone();
        self.values.extend(self.f.params(block));
        self.f.begin(block);
        if index == 0 || kind == Kind::LandingPad {
            let word = self.f.mode().word_class();
            let bindings = [Reg::RAX, Reg::RDX].map(|reg| (reg, self.result(word)));
            self.f.receive(&bindings);
        }
        for _ in 0..self.random.pick(if self.is_small { &[0, 0, 1, 3] } else { &[0, 2, 6, 25] }) {
            self.instruction();
        }
        let unwind = unwind.map(|target| self.edge(target));
        // What is defined after a call does not dominate its landing pad.
        self.outlines[index].available = self.values.clone();
        if unwind.is_some() {
            self.call(unwind);
        }
        let edges: Vec<Edge> = successors.iter().map(|&target| self.edge(target)).collect();
        let (a, b) = (self.word(), self.word());
        match edges[..] {
            [] if self.random.one_in(4) => self.f.unreachable(),
            [] => self.f.ret(&[(Reg::RAX, a), (Reg::RDX, b)]),
            [only] => self.f.jump(only),
            [taken, otherwise] if !self.random.one_in(6) => {
                self.f.emit(Inst::compare(Op::Cmp, Size::B32, a, b));
                self.f.branch(Cond::Less, taken, otherwise);
            }
            _ if !self.moves_stack && self.random.one_in(2) => self.f.jump_indirect(a, &edges),
            _ => self.f.jump_table(a, Reg::NONE, &edges, &[0, 1, 0]),
        }
    }

    fn edge(&mut self, target: usize) -> Edge {
        let block = self.outlines[target].block;
        let mut args = Vec::new();
        for param in self.f.params(block).to_vec() {
            let class = match self.f.class(param) {
                Class::Gpr32 | Class::Gpr64 if self.random.one_in(8) => self.random.pick(&self.classes[..2]),
                class => class,
            };
            args.push(if self.random.one_in(20) { Reg::NONE } else { self.operand(class) });
        }
        self.f.edge(block, &args)
    }

    fn instruction(&mut self) {
        let class = self.random.pick(&self.classes);
        if class.is_xmm() {
            let (a, b) = (self.operand(class), self.source(class));
            let op = self.random.pick(&[Op::Addsd, Op::Subss, Op::Andps, Op::Psubd]);
            let dst = self.result(class);
            return self.f.emit(Inst::binary(op, Size::B32, dst, a, b));
        }
        let size = if self.random.one_in(5) { Size::B8 } else { class.size() };
        let (a, b, source, address) = (self.operand(class), self.operand(class), self.source(class), self.address());
        let dst = self.f.new_reg(class);
        let arithmetic = self.random.pick(&[Op::Add, Op::Sub, Op::Xor]);
        match self.random.below(22) {
            0..=3 => self.f.emit(Inst::binary(arithmetic, size, dst, a, source)),
            4 | 5 => self.f.emit(Inst::binary(arithmetic, size, dst, a, 3)),
            6 => self.f.emit(Inst::unary(Op::Movzx8, Size::B32, dst, source)),
            7 => self.f.emit(Inst::unary(Op::Lea, class.size(), dst, address)),
            8 => self.f.emit(Inst::binary(Op::Cmov, class.size(), dst, a, source).with_cond(Cond::Less)),
            9 => self.f.emit(Inst::define(Op::Set, Size::B8, dst)),
            10 => self.f.emit(Inst::unary(Op::Neg, size, dst, a)),
            11 => self.f.shift(Op::Shl, size, dst, a, b),
            12 => {
                let (op, output) = (self.random.pick(&[Op::Div, Op::Idiv]), self.random.pick(&[Reg::RAX, Reg::RDX]));
                self.f.divide(op, class.size(), a, source, &[(output, dst)]);
            }
            13 => self.f.emit_fixed(Inst::memory(Op::Cmpxchg, size, address, b), &[(Reg::RAX, a)], &[(Reg::RAX, dst)]),
            14 => self.f.emit(Inst::copy(dst, a)),
            15 => self.f.emit(Inst::copy(dst, Reg::RSP)),
            16 => self.f.emit(Inst::binary(Op::Xadd, size, dst, a, address)),
            other => return self.effect(other, size, [a, b], address),
        }
        self.values.push(dst);
    }

    fn effect(&mut self, choice: usize, size: Size, [a, b]: [Reg; 2], address: Address) {
        match choice {
            17 => self.call(None),
            18 if self.moves_stack => self.f.emit(Inst::consume(Op::Push, self.f.mode().word(), a)),
            19 if self.random.one_in(3) => {
                let inputs = [(Reg::RDI, a), (Reg::RSI, b), (Reg::RCX, self.word())];
                self.f.emit_fixed(Inst::new(Op::RepMovs, Size::B8), &inputs, &[]);
            }
            19 => self.f.emit(Inst::compare(Op::Test, size, a, a)),
            20 => self.f.emit(Inst::compare(Op::Cmp, size, a, b)),
            _ => self.f.emit(Inst::memory(Op::Mov, size, address, a)),
        }
    }

    fn call(&mut self, unwind: Option<Edge>) {
        let regs = [Reg::RCX, Reg::RDX, Reg::RAX, Reg::RDI, Reg::R8, Reg::R9];
        let count = self.random.below(if self.f.mode() == Mode::X64 { 7 } else { 4 });
        let mut arguments: Vec<Binding> = regs[..count].iter().map(|&reg| (reg, self.word())).collect();
        for number in 0..self.random.below(3) {
            arguments.push((Reg::xmm(number as u32), self.operand(Class::Xmm64)));
        }
        let callee = match self.random.below(4) {
            0 => Callee::Reg(self.word()),
            1 => Callee::Mem(Address::base(self.word())),
            _ => Callee::Direct(Symbol(0), RelocKind::Plt),
        };
        let results = [(Reg::RAX, self.f.mode().word_class()), (Reg::xmm(0), Class::Xmm64)];
        let results: Vec<Binding> =
            results[..self.random.below(3)].iter().map(|it| (it.0, self.result(it.1))).collect();
        let callee_pops = if self.moves_stack { 4 * self.random.below(2) as u32 } else { 0 };
        let call = Call::new(callee, self.f.convention.callee_saved);
        self.f.call(&Call { arguments: &arguments, results: &results, unwind, callee_pops, ..call });
    }
}
