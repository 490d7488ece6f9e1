//! What is decided for a whole program: its features, types, globals and functions.
//!
//! Each program turns a random part of the features off. A few features used often find faults that an even mixture of
//! all of them hides.

use std::fmt::Write;

use fastrand::Rng;
use landfall_ir::{Arch, Module, Os, Type, TypeKind};
use rustc_hash::FxHashMap;

use super::calls::Callee;
use super::places::{Region, Shape};
use super::references::{self, REFERENCE};
use super::{Feature, Recipe};

pub struct Plan {
    pub rng: Rng,
    /// Only for its types and their layout.
    pub m: Module,
    pub features: Vec<Feature>,
    /// The scalar and vector types that values have.
    pub palette: Vec<Type>,
    pub records: Vec<Type>,
    /// The type of the objects that references point to.
    pub node: Type,
    pub globals: Vec<Region>,
    /// The globals that nothing writes.
    pub constants: Vec<Region>,
    pub callees: Vec<Callee>,
    /// The definitions of metadata nodes, by number.
    nodes: Vec<String>,
    /// Each feature's weight is scaled by this, by name.
    emphasis: FxHashMap<&'static str, u32>,
}

impl Plan {
    pub fn new(seed: u64, recipe: Recipe) -> Plan {
        let mut plan = Plan {
            rng: Rng::with_seed(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            m: Module::new(recipe.target),
            features: recipe.features.to_vec(),
            palette: vec![Type::I32],
            records: Vec::new(),
            node: Type::VOID,
            globals: Vec::new(),
            constants: Vec::new(),
            callees: Vec::new(),
            nodes: Vec::new(),
            emphasis: FxHashMap::default(),
        };
        plan.choose_palette();
        for _ in 0..2 {
            let fields: Vec<_> = (0..plan.rng.u32(2..5)).map(|_| plan.field_type()).collect();
            plan.records.push(plan.m.types.structure(&fields));
        }
        plan.node = references::choose_node(&mut plan);
        plan
    }

    fn choose_palette(&mut self) {
        let add = |plan: &mut Plan, percent, most, choices: &[Type]| {
            for _ in 0..if plan.chance(percent) { plan.rng.u32(1..=most) } else { 0 } {
                let ty = plan.pick(choices);
                plan.palette.push(ty);
            }
        };
        add(self, 100, 4, &[8, 16, 32, 64, 64].map(Type::int));
        add(self, 30, 2, &[1, 2, 3, 7, 12, 17, 24, 31, 33, 48, 63].map(Type::int));
        add(self, 20, 2, &[128, 128, 128, 65, 96, 127, 200, 256].map(Type::int));
        add(self, 35, 2, &[Type::FLOAT, Type::DOUBLE]);
        add(self, 10, 1, &[Type::HALF, Type::X86_FP80, Type::X86_FP80, Type::FP128]);
        let elements = [Type::I8, Type::I16, Type::I32, Type::I64, Type::FLOAT, Type::DOUBLE];
        add(self, 20, 2, &elements.map(|ty| Type::vector(ty, 128 / bits(ty))));
        let lanes = self.pick(&[1, 2, 2, 3, 4, 4, 5, 8]);
        let odd = [Type::I1, Type::int(24), Type::I128];
        let vectors: Vec<_> = elements.iter().chain(&odd).map(|&ty| Type::vector(ty, lanes)).collect();
        add(self, 12, 2, &vectors);
        if self.is_windows() {
            // Its C runtime lacks the routines for these.
            self.palette.retain(|&ty| bits(ty) <= 64 && ty != Type::HALF);
        }
        if self.has_references() {
            add(self, 100, 3, &[REFERENCE]);
            add(self, 20, 1, &[2, 4].map(|lanes| Type::vector(REFERENCE, lanes)));
        }
    }

    fn field_type(&mut self) -> Type {
        let (ty, length) = (self.any_type(), self.rng.u64(1..4));
        match self.rng.u32(0..8) {
            0 => self.m.types.array(ty, length),
            1 => self.records.first().copied().unwrap_or(ty),
            _ => ty,
        }
    }

    pub fn is_32_bit(&self) -> bool {
        self.m.target.arch == Arch::I686
    }

    pub fn is_windows(&self) -> bool {
        self.m.target.os == Os::Windows
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    pub fn has_funclets(&self) -> bool {
        self.is_windows() && !self.has(Feature::LandingPads)
    }

    pub fn has_references(&self) -> bool {
        self.has(Feature::References)
    }

    /// What each generated function says of its collector.
    pub fn strategy(&self) -> &'static str {
        if self.has_references() { references::STRATEGY } else { "" }
    }

    /// The integer type of a pointer's width.
    pub fn word(&self) -> Type {
        self.m.types.index_type(Type::PTR)
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(0..100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// How much this program likes a feature: nothing at all, for about a third of them.
    fn emphasis(&mut self, feature: &'static str) -> u32 {
        *self.emphasis.entry(feature).or_insert_with(|| [0, 0, 0, 1, 1, 1, 1, 2, 4][self.rng.usize(..9)])
    }

    /// Like [`chance`](Self::chance), for a feature that some programs have more of, and some lack.
    pub fn uses(&mut self, feature: &'static str, percent: u32) -> bool {
        let scaled = self.emphasis(feature) * percent;
        self.chance(scaled.min(90))
    }

    /// One of the features of a table, by its weight. The first is never off.
    pub fn choose<T: Copy>(&mut self, table: &[(&'static str, u32, T)]) -> T {
        let weights: Vec<u32> = table.iter().map(|entry| entry.1 * self.emphasis(entry.0)).collect();
        let mut ticket = self.rng.u32(..weights.iter().sum::<u32>() + table[0].1);
        let position =
            weights.iter().position(|&weight| ticket.checked_sub(weight).map(|rest| ticket = rest).is_none());
        table[position.unwrap_or(0)].2
    }

    pub fn any_type(&mut self) -> Type {
        self.palette[self.rng.usize(..self.palette.len())]
    }

    /// A type of the palette that `test` accepts.
    pub fn find_type(&mut self, test: impl Fn(Type) -> bool) -> Option<Type> {
        self.rng.choice(self.palette.iter().copied().filter(|&ty| test(ty)).collect::<Vec<_>>())
    }

    pub fn number_type(&mut self) -> Type {
        self.find_type(|ty| ty.scalar() != REFERENCE).unwrap_or(Type::I32)
    }

    pub fn int_type(&mut self) -> Type {
        self.find_type(Type::is_int).unwrap_or(Type::I32)
    }

    pub fn any_shape(&mut self) -> Shape {
        let (ty, length) = (self.any_type(), self.pick(&[2, 4, 5, 8]));
        match self.rng.u32(0..8) {
            0 | 1 => Shape::Bytes(self.pick(&[8, 16, 16, 32])),
            2 => Shape::Typed(self.m.types.array(ty, length)),
            3..6 => Shape::Typed(self.records[self.rng.usize(..self.records.len())]),
            _ => Shape::Typed(ty),
        }
    }

    pub fn spell(&self, ty: Type) -> String {
        self.m.show(ty).to_string()
    }

    /// A number that is likely to sit on some edge, for a width.
    pub fn number(&mut self, bits: u32) -> i128 {
        let bits = bits.min(128);
        let power = 1i128 << self.rng.u32(..bits);
        let number = match self.rng.u32(0..12) {
            0..4 => self.rng.i128(0..4),
            4 | 5 => self.rng.i128(-9..20),
            6 => power,
            7 => power.wrapping_sub(1),
            8 => power.wrapping_neg(),
            9 => (1i128 << (bits - 1)).wrapping_add(self.rng.i128(-2..2)),
            10 => self.rng.i128(-300..300),
            _ => self.rng.i128(..),
        };
        number << (128 - bits) >> (128 - bits)
    }

    /// A constant of any type, without its type.
    pub fn constant(&mut self, ty: Type) -> String {
        let (open, close) = match ty.kind() {
            TypeKind::Int(1) => return self.rng.bool().to_string(),
            TypeKind::Int(bits) => return self.number(bits).to_string(),
            TypeKind::Float(_) => return self.float_constant(ty),
            TypeKind::Pointer(_) => return "null".into(),
            TypeKind::Vector if self.chance(50) => {
                return format!("splat ({} {})", self.spell(ty.scalar()), self.constant(ty.scalar()));
            }
            TypeKind::Vector => ("<", ">"),
            TypeKind::Array => ("[", "]"),
            _ => ("{", "}"),
        };
        let members: Vec<_> = (0..self.m.types.member_count(ty)).filter_map(|i| self.m.types.member(ty, i)).collect();
        let members: Vec<_> =
            members.into_iter().map(|ty| format!("{} {}", self.spell(ty), self.constant(ty))).collect();
        format!("{open}{}{close}", members.join(", "))
    }

    fn float_constant(&mut self, ty: Type) -> String {
        let number = match self.rng.u32(0..12) {
            0 => self.pick(&[0.0, -0.0, f64::INFINITY]),
            1 | 2 => self.pick(&[1.0, -1.0, 2.0, 0.5]),
            _ => f64::from(self.rng.i32(-1000..1000)) / 8.0,
        };
        let bits = number.to_bits();
        let exponent = match bits >> 52 & 0x7ff {
            0 => 0,
            0x7ff => 0x7fff,
            biased => biased + 0x3fff - 0x3ff,
        };
        let (top, fraction) = (bits >> 63 << 15 | exponent, bits << 12);
        match ty {
            Type::X86_FP80 => format!("0xK{top:04X}{:016X}", u64::from(exponent != 0) << 63 | fraction >> 1),
            Type::FP128 => format!("0xL{:016X}{top:04X}{:012X}", 0, fraction >> 16),
            _ => format!("0x{bits:016X}"),
        }
    }

    /// The name of the metadata node with these operands.
    pub fn node(&mut self, operands: String) -> String {
        let number = self.nodes.iter().position(|node| *node == operands).unwrap_or(self.nodes.len());
        if number == self.nodes.len() {
            self.nodes.push(operands);
        }
        format!("!{number}")
    }

    /// The node of a type for type-based alias analysis. As in clang, an array counts as characters.
    pub fn alias_type(&mut self, ty: Type) -> String {
        let root = self.node("!\"types\"".into());
        let character = self.node(format!("!\"char\", {root}, i64 0"));
        let mut operands = format!("!\"{}\"", self.spell(ty));
        match ty.kind() {
            TypeKind::Array | TypeKind::Int(8) => return character,
            TypeKind::Struct => {
                for (offset, index) in self.m.types.field_offsets(ty).to_vec().into_iter().zip(0..) {
                    let field = self.alias_type(self.member(ty, index));
                    let _ = write!(operands, ", {field}, i64 {offset}");
                }
            }
            _ => operands += &format!(", {character}, i64 0"),
        }
        self.node(operands)
    }

    pub fn member(&self, ty: Type, index: u64) -> Type {
        self.m.types.member(ty, index).expect("a member of an aggregate")
    }

    pub fn metadata(&self) -> String {
        self.nodes.iter().enumerate().map(|(number, operands)| format!("!{number} = !{{{operands}}}\n")).collect()
    }
}

/// The width of a number, or of a vector's lane.
pub fn bits(ty: Type) -> u32 {
    ty.scalar().int_bits().or(ty.scalar().float_kind().map(|kind| kind.bits())).expect("a number")
}
