//! Checks the simplifier's rewrites without knowing what they are.
//!
//! It writes small expressions over narrow integers, runs the real pass on them, and checks on every input, poison
//! included, that each result refines its original. A rule that fires on some such expression is covered by that alone.

use fastrand::Rng;
use landfall_ir::eval::{self, Datum, Operation};
use landfall_ir::*;

use crate::stages::{self, Pipeline};

/// The pass that holds the rules.
const PASS: &str = "simplify";
/// How many functions share one module.
const BATCH: usize = 4096;
/// Beyond this many inputs, a function is checked on a sample of them.
const MAX_INPUTS: u64 = 5000;

/// Where the decisions come from that make one expression.
trait Choices {
    /// A number below `count`.
    fn choose(&mut self, count: usize) -> usize;

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.choose(options.len())]
    }

    /// Gets ready for another expression, if there is one.
    fn advance(&mut self) -> bool;
}

/// Every sequence of decisions, in order.
#[derive(Default)]
struct Odometer {
    /// Each decision, and how many options it had.
    wheels: Vec<(usize, usize)>,
    position: usize,
}

impl Choices for Odometer {
    fn choose(&mut self, count: usize) -> usize {
        if self.position == self.wheels.len() {
            self.wheels.push((0, count));
        }
        self.position += 1;
        self.wheels[self.position - 1].0
    }

    fn advance(&mut self) -> bool {
        self.position = 0;
        while let Some((choice, count)) = self.wheels.pop() {
            if choice + 1 < count {
                self.wheels.push((choice + 1, count));
                return true;
            }
        }
        false
    }
}

struct Sample {
    rng: Rng,
    left: u64,
}

impl Choices for Sample {
    fn choose(&mut self, count: usize) -> usize {
        self.rng.usize(..count)
    }

    fn advance(&mut self) -> bool {
        self.left -= 1;
        self.left > 0
    }
}

/// Writes one expression. Its parameters are three integers of one width, two that are narrower, one wider, and two
/// `i1`.
struct Expression<'a, C> {
    b: Builder<'a>,
    choices: &'a mut C,
    types: [Type; 4],
    /// The parameters that have been used, and the instructions so far.
    known: Vec<Value>,
}

fn types(bits: u32) -> [Type; 4] {
    [bits, 1, (bits - 1).max(1), bits + 2].map(Type::int)
}

fn parameters(bits: u32) -> [Type; 8] {
    [0, 0, 0, 1, 1, 2, 2, 3].map(|index| types(bits)[index])
}

impl<C: Choices> Expression<'_, C> {
    fn flags(&mut self, op: Op) -> Flags {
        match op {
            Op::Add | Op::Sub | Op::Mul | Op::Shl | Op::Trunc => {
                self.choices.pick(&[Flags::empty(), Flags::NUW, Flags::NSW, Flags::NUW | Flags::NSW])
            }
            // `exact`, `disjoint`, `nneg` and `samesign` are one bit.
            Op::UDiv | Op::SDiv | Op::LShr | Op::AShr | Op::Or | Op::ZExt | Op::ICmp(_) => {
                self.choices.pick(&[Flags::empty(), Flags::EXACT])
            }
            _ => Flags::empty(),
        }
    }

    /// An operation that gives `ty`, and the types of its operands.
    fn operation(&mut self, ty: Type) -> (Op, Vec<Type>) {
        use self::Intrinsic::*;
        use Op::*;
        let [main, ..] = self.types;
        let others: Vec<_> =
            self.types.into_iter().filter(|&other| other != ty && (ty == main || other == main)).collect();
        match (ty == Type::I1, self.choices.choose(if ty == Type::I1 { 3 } else { 6 })) {
            (true, 0) => {
                let compared = self.choices.pick(&[main, self.types[3]]);
                (ICmp(self.choices.pick(IntPredicate::ALL)), vec![compared; 2])
            }
            (_, 1) => (self.choices.pick(&[And, Or, Xor]), vec![ty; 2]),
            (_, 2) => match self.choices.choose(if others.is_empty() { 1 } else { 2 }) {
                0 => (Select, vec![Type::I1, ty, ty]),
                _ => match self.choices.pick(&others) {
                    from if from.int_bits() > ty.int_bits() => (Op::Trunc, vec![from]),
                    from => (self.choices.pick(&[ZExt, SExt]), vec![from]),
                },
            },
            (_, 0) => (self.choices.pick(&[Add, Sub, Mul]), vec![ty; 2]),
            (_, 3) => (self.choices.pick(&[Shl, LShr, AShr]), vec![ty; 2]),
            (_, 4) => (self.choices.pick(&[UDiv, SDiv, URem, SRem]), vec![ty; 2]),
            _ => {
                let all = self::Intrinsic::ALL.iter().filter(|intrinsic| intrinsic.pattern().starts_with("int <- $0"));
                let pure =
                    |intrinsic: &_| !matches!(intrinsic, BSwap | ExpectWithProbability | Annotation | ObjectSize);
                let ops: Vec<_> = all.copied().filter(pure).map(Op::Intrinsic).chain([Freeze]).collect();
                match self.choices.pick(&ops) {
                    op @ Op::Intrinsic(intrinsic) => (op, vec![ty; intrinsic.pattern().matches("$0").count()]),
                    op => (op, vec![ty]),
                }
            }
        }
    }

    /// A value that takes `size` more instructions.
    fn value(&mut self, ty: Type, size: usize) -> Value {
        if ty == Type::I1 && self.choices.choose(if size == 1 { 8 } else { 1 }) == 7 {
            return self.overflow();
        }
        let (op, types) = self.operation(ty);
        let flags = self.flags(op);
        let mut sizes = vec![size - 1];
        for _ in 1..types.len() {
            let taken = self.choices.choose(sizes[0] + 1);
            sizes[0] -= taken;
            sizes.push(taken);
        }
        // Subexpressions come first, so that the leaves beside them can share their parts.
        let mut operands: Vec<_> =
            types.iter().zip(sizes).map(|(&ty, size)| (size > 0).then(|| self.value(ty, size))).collect();
        for position in 0..types.len() {
            let is_last_chance = operands.iter().skip(position + 1).all(Option::is_some)
                && operands.iter().flatten().all(|operand| operand.is_constant());
            operands[position] = operands[position].or_else(|| Some(self.leaf(types[position], !is_last_chance)));
        }
        let mut operands: Vec<_> = operands.into_iter().flatten().collect();
        if matches!(op, Op::Intrinsic(intrinsic) if intrinsic.pattern().ends_with("i1!")) {
            operands.push(self.choices.pick(&[Value::FALSE, Value::TRUE]));
        }
        let result = self.b.insert(InstData::new(op, ty).with_flags(flags), &operands).into();
        self.known.push(result);
        result
    }

    /// Whether an operation overflows. Its result can be used too.
    fn overflow(&mut self) -> Value {
        let all = Intrinsic::ALL.iter().copied().filter(|intrinsic| intrinsic.name().ends_with("with.overflow"));
        let (intrinsic, ty) = (self.choices.pick(&all.collect::<Vec<_>>()), self.types[0]);
        let operands = [self.leaf(ty, false), self.leaf(ty, true)];
        let pair = self.b.intrinsic(intrinsic, self.b.m.types.structure(&[ty, Type::I1]), &operands);
        let parts = [0, 1].map(|index| self.b.extract_value(pair, index));
        self.known.extend(parts);
        parts[1]
    }

    fn leaf(&mut self, ty: Type, may_be_constant: bool) -> Value {
        if may_be_constant && self.choices.choose(2) == 1 {
            return self.b.m.int(ty, self.choices.choose(1 << self.b.m.types.bits(ty)) as u64);
        }
        let mut options: Vec<_> = self.known.iter().copied().filter(|&value| self.b.ty(value) == ty).collect();
        let unused =
            self.b.f.params().map(Value::from).find(|param| self.b.ty(*param) == ty && !self.known.contains(param));
        options.extend(unused);
        let value = self.choices.pick(&options);
        self.known.extend(unused.filter(|&unused| unused == value));
        value
    }
}

#[derive(Default)]
pub struct Report {
    pub expressions: u64,
    /// How many of them the pass changed.
    pub rewritten: u64,
    /// Each is a function before and after, and an input on which they differ.
    pub counterexamples: Vec<String>,
}

/// Checks every expression of `size` instructions at a width. `progress` is told how many more are done.
pub fn exhaustive(bits: u32, size: usize, report: &mut Report, progress: impl Fn(u64)) {
    check(&mut Odometer::default(), bits, size, report, progress);
}

/// Like [`exhaustive`], for `count` expressions at random.
pub fn sample(bits: u32, size: usize, seed: u64, count: u64, report: &mut Report, progress: impl Fn(u64)) {
    check(&mut Sample { rng: Rng::with_seed(seed), left: count.max(1) }, bits, size, report, progress);
}

fn check(choices: &mut impl Choices, bits: u32, size: usize, report: &mut Report, progress: impl Fn(u64)) {
    let mut is_done = false;
    while !is_done {
        let mut program = Program { module: Module::new(Target::DEFAULT), functions: Vec::new() };
        while !is_done && program.functions.len() < BATCH {
            add_function(&mut program, choices, bits, size);
            is_done = !choices.advance();
        }
        let originals = program.functions.clone();
        let pipeline = Pipeline::of(&[PASS]);
        if let Err(fault) = stages::optimize(&mut program, "", &pipeline) {
            return report.counterexamples.push(fault.to_string());
        }
        let m = &program.module;
        for (before, after) in originals.iter().zip(&program.functions) {
            let (original, rewritten) = (Code::of(m, before), Code::of(m, after));
            if original.steps != rewritten.steps {
                report.rewritten += 1;
                report.counterexamples.extend(refute(m, &original, &rewritten, bits).map(|input| {
                    let [before, after] = [before, after].map(|f| landfall_text::print_function(m, f));
                    format!("{before}{after}; they differ for {input}\n")
                }));
            }
        }
        report.expressions += originals.len() as u64;
        progress(originals.len() as u64);
    }
}

fn add_function(program: &mut Program, choices: &mut impl Choices, bits: u32, size: usize) {
    let (m, types) = (&mut program.module, types(bits));
    let result = choices.pick(&types[..2]);
    let signature = m.signature(&SignatureData::new(m.types.function(result, &parameters(bits), false)));
    let header = FunctionHeader { signature, defined: true, gc: None, prefix: None, prologue: None };
    let name = Identifier::Numbered(program.functions.len() as u32);
    let mut f = Function::new(m.add_global(GlobalData::new(name, GlobalKind::Function(header))));
    parameters(bits).into_iter().for_each(|ty| _ = f.add_param(ty, Place::NOWHERE));
    let entry = f.add_block();
    let b = Builder::at_end(m, &mut f, entry, Origin::default());
    let mut expression = Expression { b, choices, types, known: Vec::new() };
    let value = expression.value(result, size);
    expression.b.terminate(Op::Ret, &[value], &[]);
    program.functions.push(f);
}

#[derive(Clone, PartialEq)]
enum Source {
    /// The position of a parameter, or of an instruction after them.
    Slot(usize),
    Constant(Datum),
}

/// A function of one block, ready to be run many times.
struct Code {
    steps: Vec<(Operation, Vec<Source>)>,
}

impl Code {
    fn of(m: &Module, f: &Function) -> Code {
        let order: Vec<_> = f.params().chain(f.all_insts()).collect();
        let source = |value: Value| match order.iter().position(|&inst| value == inst.into()) {
            Some(position) => Source::Slot(position),
            None => Source::Constant(Datum::of_constant(m, value, &mut Err).expect("a constant with no address in it")),
        };
        let step =
            |inst| (Operation::new(&f[inst], f.args(inst).map(|a| f.ty(m, a))), f.args(inst).map(source).collect());
        Code { steps: f.all_insts().map(step).collect() }
    }

    fn uses(&self, slot: usize) -> bool {
        self.steps.iter().any(|step| step.1.contains(&Source::Slot(slot)))
    }

    /// `None` for undefined behaviour. `choices` decide what each `undef` and each frozen poison is.
    fn run(&self, m: &Module, slots: &mut Vec<Datum>, choices: &mut Odometer) -> Option<Datum> {
        let mut operands = Vec::with_capacity(3);
        for (operation, sources) in &self.steps {
            let Operation { op, operands: types, .. } = *operation;
            operands.clear();
            for (position, source) in sources.iter().enumerate() {
                let datum = match source {
                    Source::Slot(slot) => &slots[*slot],
                    Source::Constant(datum) => datum,
                };
                operands.push(match datum {
                    Datum::Poison(_) if op != Op::Freeze => Datum::POISON,
                    Datum::Poison(_) | Datum::Undef => {
                        Datum::Int(choices.choose(1 << m.types.bits(types[position.min(1)])) as u64)
                    }
                    _ => datum.clone(),
                });
            }
            if op == Op::Ret {
                return operands.pop();
            }
            slots.push(eval::evaluate(&m.types, operation, &operands).ok()?);
        }
        None
    }

    /// Every result that it may have for an input.
    fn results(&self, m: &Module, slots: &mut Vec<Datum>, results: &mut Vec<Option<Datum>>) {
        let (mut choices, inputs) = (Odometer::default(), slots.len());
        results.clear();
        loop {
            results.push(self.run(m, slots, &mut choices));
            slots.truncate(inputs);
            if !choices.advance() {
                return;
            }
        }
    }
}

/// An input for which `after` may do what `before` may not.
fn refute(m: &Module, before: &Code, after: &Code, bits: u32) -> Option<String> {
    // Each parameter that is used takes all its values, and poison.
    let range = |(slot, ty): (usize, &Type)| {
        if before.uses(slot) || after.uses(slot) { (1 << m.types.bits(*ty)) + 1 } else { 1 }
    };
    let ranges: Vec<u64> = parameters(bits).iter().enumerate().map(range).collect();
    let total: u64 = ranges.iter().product();
    let (mut rng, mut slots, mut allowed, mut possible) = (Rng::with_seed(total), Vec::new(), Vec::new(), Vec::new());
    for number in 0..total.min(MAX_INPUTS) {
        let mut rest = if total <= MAX_INPUTS { number } else { rng.u64(..total) };
        slots.clear();
        for &range in &ranges {
            slots.push((rest % range).checked_sub(1).map_or(Datum::POISON, Datum::Int));
            rest /= range;
        }
        before.results(m, &mut slots, &mut allowed);
        if allowed.contains(&None) {
            continue;
        }
        after.results(m, &mut slots, &mut possible);
        let is_allowed = |result: &&Option<Datum>| {
            result.is_some() && (allowed.contains(result) || allowed.contains(&Some(Datum::POISON)))
        };
        if let Some(wrong) = possible.iter().find(|result| !is_allowed(result)) {
            let show = |datum: Option<&Datum>| match datum {
                None => "undefined behaviour".into(),
                Some(Datum::Int(word)) => word.to_string(),
                Some(_) => "poison".into(),
            };
            let used = slots.iter().enumerate().filter(|(slot, _)| ranges[*slot] > 1);
            let input: Vec<String> = used.map(|(slot, datum)| format!("%{slot} = {}", show(Some(datum)))).collect();
            return Some(format!(
                "{}: {} becomes {}",
                input.join(", "),
                show(allowed[0].as_ref()),
                show(wrong.as_ref())
            ));
        }
    }
    None
}
