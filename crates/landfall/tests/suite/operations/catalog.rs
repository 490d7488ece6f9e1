//! The operations to try, and the types to try them at.

use std::fmt;

use landfall_ir::{FloatPredicate, IntPredicate};

use super::random::Random;

/// The body of a function of `%a`, `%b` and `%c` that defines `%r`.
pub struct Sample {
    pub result: String,
    pub params: Vec<Shape>,
    pub body: String,
}

/// A scalar type, or a vector of it.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    /// `None` for an integer.
    float: Option<&'static str>,
    bits: u32,
    /// Zero for a scalar.
    lanes: u32,
}

const fn int(bits: u32) -> Shape {
    Shape { float: None, bits, lanes: 0 }
}

const fn float(name: &'static str, bits: u32) -> Shape {
    Shape { float: Some(name), bits, lanes: 0 }
}

impl Shape {
    fn times(self, lanes: u32) -> Shape {
        Shape { lanes, ..self }
    }

    fn with_ints(self, bits: u32) -> Shape {
        int(bits).times(self.lanes)
    }

    fn size(self) -> u32 {
        self.bits * self.lanes.max(1)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.lanes, self.float) {
            (0, Some(name)) => out.write_str(name),
            (0, None) => write!(out, "i{}", self.bits),
            (lanes, _) => write!(out, "<{lanes} x {}>", self.times(0)),
        }
    }
}

const WIDTHS: [u32; 17] = [1, 2, 7, 8, 16, 24, 32, 33, 48, 64, 65, 96, 112, 128, 192, 256, 1100];
const FLOATS: [Shape; 6] = [
    float("float", 32),
    float("double", 64),
    float("half", 16),
    float("bfloat", 16),
    float("x86_fp80", 80),
    float("fp128", 128),
];

/// One chunk, part of one, several, and a shape chosen at random.
fn vectors_of(element: Shape, random: &mut Random) -> Vec<Shape> {
    let full = (128 / element.bits).clamp(2, 16);
    let mut lanes = vec![full, full / 2, 2 * full, 1 + random.below(2 * full + 3)];
    if !matches!(element.bits, 1 | 8 | 16 | 32 | 64) || (element.bits == 16 && element.float.is_some()) {
        lanes = vec![1 + random.below(full.min(5) + 1)];
    }
    lanes.into_iter().map(|lanes| element.times(lanes)).collect()
}

fn int_vectors(random: &mut Random) -> Vec<Shape> {
    [1, 3, 8, 16, 24, 32, 64, 128].into_iter().flat_map(|bits| vectors_of(int(bits), random)).collect()
}

fn float_vectors(random: &mut Random) -> Vec<Shape> {
    FLOATS.into_iter().flat_map(|element| vectors_of(element, random)).collect()
}

pub struct Catalog<'a> {
    samples: Vec<Sample>,
    random: &'a mut Random,
}

type Family = fn(&mut Catalog);

pub const FAMILIES: &[(&str, Family)] = &[
    ("integers", |catalog| WIDTHS.into_iter().for_each(|bits| catalog.integers(int(bits)))),
    ("floats", |catalog| FLOATS.into_iter().for_each(|shape| catalog.floats(shape))),
    ("integer_vectors", |catalog| int_vectors(catalog.random).into_iter().for_each(|shape| catalog.integers(shape))),
    ("float_vectors", |catalog| float_vectors(catalog.random).into_iter().for_each(|shape| catalog.floats(shape))),
    ("lanes", |catalog| {
        let shapes = [int_vectors(catalog.random), float_vectors(catalog.random)].concat();
        shapes.into_iter().for_each(|shape| catalog.lanes(shape));
    }),
];

pub fn samples(family: Family, random: &mut Random) -> Vec<Sample> {
    let mut catalog = Catalog { samples: Vec::new(), random };
    family(&mut catalog);
    catalog.samples
}

impl Catalog<'_> {
    /// Adds an instruction. Half the time one of its operands is not a plain parameter.
    fn add(&mut self, result: impl ToString, params: &[Shape], instruction: String) {
        let (mut params, mut body) = (params.to_vec(), format!("  %r = {instruction}\n"));
        let position = self.random.below(params.len() as u32) as usize;
        let (shape, name) = (params[position], ["%a", "%b", "%c"][position]);
        let definition = match self.random.below(6) {
            0 if shape.float.is_none() => {
                body = body.replace(name, &self.constant(shape));
                None
            }
            1 if shape.float.is_none() && shape.bits > 1 => {
                params[position] = shape.with_ints(shape.bits / 2);
                Some(format!("%x = {} {} {name} to {shape}", self.random.pick(&["zext", "sext"]), params[position]))
            }
            // A mask has the width of the comparison that makes it.
            1 | 3 if shape.bits == 1 => {
                params[position] = shape.with_ints(self.random.pick(&[8, 16, 32, 64]));
                Some(format!("%x = icmp slt {} {name}, zeroinitializer", params[position]))
            }
            2 if shape.lanes > 0 => {
                let mask = shape.with_ints(32);
                Some(format!("%x = shufflevector {shape} {name}, {shape} poison, {mask} zeroinitializer"))
            }
            _ => None,
        };
        if let Some(definition) = definition {
            body = format!("  {definition}\n{}", body.replace(name, "%x"));
        }
        self.samples.push(Sample { result: result.to_string(), params, body });
    }

    fn constant(&mut self, shape: Shape) -> String {
        let mut lane = || self.random.integer(shape.bits).to_string();
        let lanes: Vec<String> = (0..shape.lanes).map(|_| format!("i{} {}", shape.bits, lane())).collect();
        match shape.lanes {
            0 => lane(),
            _ if self.random.below(2) == 0 => format!("splat ({})", lanes[0]),
            _ => format!("<{}>", lanes.join(", ")),
        }
    }

    fn call(&mut self, name: &str, result: impl ToString, params: &[Shape], rest: &str) {
        let args: Vec<String> =
            params.iter().zip(["%a", "%b", "%c"]).map(|(ty, name)| format!("{ty} {name}")).collect();
        let result = result.to_string();
        self.add(&result, params, format!("call {result} @llvm.{name}({}{rest})", args.join(", ")));
    }

    fn calls(&mut self, names: &str, result: Shape, params: &[Shape]) {
        names.split_whitespace().for_each(|name| self.call(name, result, params, ""));
    }

    fn cast(&mut self, op: &str, from: Shape, to: Shape) {
        self.add(to, &[from], format!("{op} {from} %a to {to}"));
    }

    fn select(&mut self, t: Shape) {
        for condition in [int(1), t.with_ints(1)] {
            self.add(t, &[condition, t, t], format!("select {condition} %a, {t} %b, {t} %c"));
        }
    }

    /// The widths that a shape is cast to.
    fn other_widths(&mut self, t: Shape) -> Vec<u32> {
        if t.lanes == 0 { WIDTHS.to_vec() } else { vec![1, 8, 16, 32, 64, self.random.pick(&[5, 24, 72])] }
    }

    fn integers(&mut self, t: Shape) {
        let flag = t.with_ints(1);
        for op in "add sub mul mul udiv sdiv urem srem shl shl lshr lshr ashr ashr and or xor".split(' ') {
            self.add(t, &[t, t], format!("{op} {t} %a, %b"));
        }
        for predicate in IntPredicate::ALL {
            self.add(flag, &[t, t], format!("icmp {} {t} %a, %b", predicate.keyword()));
        }
        self.select(t);
        self.calls("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat", t, &[t, t]);
        self.calls("fshl fshr", t, &[t, t, t]);
        self.calls(if t.bits.is_multiple_of(16) { "ctpop bitreverse bswap" } else { "ctpop bitreverse" }, t, &[t]);
        let order = t.with_ints(self.random.pick(&[2, 8, 32]));
        self.calls("scmp ucmp", order, &[t, t]);
        if t.size() <= 64 {
            self.calls("clmul", t, &[t, t]);
        }
        for name in ["abs", "ctlz", "cttz"] {
            let flag = self.random.pick(&[", i1 false", ", i1 true"]);
            self.call(name, t, &[t], flag);
        }
        for name in ["sadd", "uadd", "ssub", "usub", "smul", "umul"] {
            self.call(&format!("{name}.with.overflow"), format!("{{ {t}, {flag} }}"), &[t, t], "");
        }
        for wider in self.other_widths(t).into_iter().filter(|&bits| bits > t.bits).map(|bits| t.with_ints(bits)) {
            self.cast("zext", t, wider);
            self.cast("sext", t, wider);
            self.cast("trunc", wider, t);
        }
    }

    fn floats(&mut self, t: Shape) {
        for op in ["fadd", "fsub", "fmul", "fdiv", "frem"] {
            self.add(t, &[t, t], format!("{op} {t} %a, %b"));
        }
        self.add(t, &[t], format!("fneg {t} %a"));
        for predicate in FloatPredicate::ALL {
            self.add(t.with_ints(1), &[t, t], format!("fcmp {} {t} %a, %b", predicate.keyword()));
        }
        self.select(t);
        for predicate in ["olt", "ogt"] {
            let flag = t.with_ints(1);
            let body = format!("  %x = fcmp {predicate} {t} %a, %b\n  %r = select {flag} %x, {t} %a, {t} %b\n");
            self.samples.push(Sample { result: t.to_string(), params: vec![t, t], body });
        }
        self.calls("sqrt fabs canonicalize floor ceil trunc rint nearbyint round roundeven", t, &[t]);
        self.calls("copysign minnum maxnum minimum maximum minimumnum maximumnum", t, &[t, t]);
        self.calls("fma fmuladd", t, &[t, t, t]);
        self.calls("ldexp", t, &[t, t.with_ints(32)]);
        for name in ["lround", "lrint", "llround", "llrint"] {
            // These are unspecified out of range, so they get a small multiple of a quarter.
            let (small, result, quarter) = (t.with_ints(8), t.with_ints(64), t.with_ints(32));
            let minus_two = if t.lanes == 0 { "-2" } else { "splat (i32 -2)" };
            let body = format!(
                "  %whole = sitofp {small} %a to {t}\n  %x = call {t} @llvm.ldexp({t} %whole, {quarter} {minus_two})\n  \
                 %r = call {result} @llvm.{name}({t} %x)\n"
            );
            self.samples.push(Sample { result: result.to_string(), params: vec![small], body });
        }
        self.call("frexp", format!("{{ {t}, {} }}", t.with_ints(32)), &[t], "");
        self.call("modf", format!("{{ {t}, {t} }}"), &[t], "");
        for _ in 0..8 {
            let classes = format!(", i32 {}", self.random.below(1 << 10));
            self.call("is.fpclass", t.with_ints(1), &[t], &classes);
        }
        for wider in FLOATS.into_iter().filter(|wider| wider.bits > t.bits).map(|wider| wider.times(t.lanes)) {
            self.cast("fpext", t, wider);
            self.cast("fptrunc", wider, t);
        }
        for integer in self.other_widths(t).into_iter().map(|bits| t.with_ints(bits)) {
            ["sitofp", "uitofp"].into_iter().for_each(|op| self.cast(op, integer, t));
            ["fptosi", "fptoui"].into_iter().for_each(|op| self.cast(op, t, integer));
            self.calls("fptosi.sat fptoui.sat", integer, &[t]);
        }
        self.cast("bitcast", t, t.with_ints(t.bits));
        self.cast("bitcast", t.with_ints(t.bits), t);
    }

    /// What moves data between lanes.
    fn lanes(&mut self, t: Shape) {
        let (element, lanes) = (t.times(0), t.lanes);
        self.add(element, &[t, int(32)], format!("extractelement {t} %a, i32 %b"));
        self.add(t, &[t, element, int(32)], format!("insertelement {t} %a, {element} %b, i32 %c"));
        for lane in [0, self.random.below(lanes), lanes - 1] {
            self.add(element, &[t], format!("extractelement {t} %a, i32 {lane}"));
            self.add(t, &[t, element], format!("insertelement {t} %a, {element} %b, i64 {lane}"));
        }
        (0..24).for_each(|_| self.shuffle(t));
        self.calls("vector.reverse", t, &[t]);

        let reductions =
            if t.float.is_none() { "add mul and or xor smax smin umax umin" } else { "fmax fmin fmaximum fminimum" };
        reductions.split(' ').for_each(|name| self.call(&format!("vector.reduce.{name}"), element, &[t], ""));
        if t.float.is_some() {
            self.calls("vector.reduce.fadd vector.reduce.fmul", element, &[element, t]);
        }

        let others = [1, 4, 8, 16, 32, 64].map(int).into_iter().chain(FLOATS);
        let others = others.filter(|other| t.size().is_multiple_of(other.bits) && t.size() / other.bits <= 64);
        let others = others.map(|other| other.times(t.size() / other.bits));
        for other in others.chain(FLOATS).chain([int(t.size())]).filter(|other| other.size() == t.size()) {
            self.cast("bitcast", t, other);
            self.cast("bitcast", other, t);
        }
    }

    /// Most shuffles follow some pattern, since the patterns are what have rules of their own.
    fn shuffle(&mut self, t: Shape) {
        let count = self.random.pick(&[t.lanes, t.lanes, t.lanes, t.lanes.div_ceil(2), 2 * t.lanes, 3]);
        let (pattern, start, group) = (self.random.below(8), self.random.below(t.lanes), 1 << self.random.below(3));
        let (range, has_gaps) = (t.lanes * (1 + self.random.below(2)), self.random.below(4) == 0);
        let anywhere: Vec<u32> = (0..count).map(|_| self.random.below(range)).collect();
        let mut lane = |lane: u32| {
            let (index, within) = (lane / group, lane % group);
            let source = match pattern {
                0 => start + lane,
                1 => start,
                2 => (index / 2 * group + within) + index % 2 * t.lanes + start % 2 * t.lanes / 2,
                3 => start % group + lane * group,
                4 => lane ^ (2 * group - 1),
                5 => lane + anywhere[index as usize] % 2 * t.lanes,
                _ => anywhere[index as usize] * group + within,
            };
            if has_gaps && self.random.below(3) == 0 { "i32 poison".into() } else { format!("i32 {}", source % range) }
        };
        let mask = (0..count).map(&mut lane).collect::<Vec<String>>().join(", ");
        let operands = match self.random.below(6) {
            0 if t.float.is_none() => format!("{t} %a, {t} zeroinitializer"),
            1 if t.float.is_none() => format!("{t} zeroinitializer, {t} %a"),
            _ => format!("{t} %a, {t} %b"),
        };
        self.add(t.times(count), &[t, t], format!("shufflevector {operands}, <{count} x i32> <{mask}>"));
    }
}
