//! Seeded inputs that favour the edges of each type.

use landfall_ir::eval::Datum;
use landfall_ir::{FloatKind, Module, Type};
use num_bigint::BigUint;

pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(fastrand::Rng::with_seed(seed))
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.u32(..limit)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    /// A `tame` value is less likely to make an operation undefined.
    pub fn datum(&mut self, m: &Module, ty: Type, tame: bool) -> Datum {
        if ty.is_vector() {
            return (0..ty.lanes()).map(|_| self.datum(m, ty.scalar(), tame)).collect();
        }
        let bits = m.types.bits(ty);
        let number = match ty.float_kind() {
            Some(kind) => self.float(kind),
            None if tame => (self.below(bits) + 1).into(),
            None => self.integer(bits),
        };
        Datum::from_big(ty, number % (BigUint::from(1u8) << bits))
    }

    pub fn integer(&mut self, bits: u32) -> BigUint {
        let power = |bit: u32| BigUint::from(1u8) << bit;
        let noise = BigUint::new((0..bits.div_ceil(32)).map(|_| self.0.u32(..)).collect());
        let magnitude = match self.below(8) {
            0 => self.below(3).into(),
            1 | 2 => self.below(bits).into(),
            3 => power(bits - 1) + self.below(3) - 1u8,
            4 => power(self.below(bits)) + power(self.below(bits)) - self.below(2),
            5 => noise % power(self.below(bits) + 1),
            _ => noise,
        } % power(bits);
        if self.below(4) == 0 { (power(bits) - magnitude) % power(bits) } else { magnitude }
    }

    /// Never a signalling NaN, which may or may not be made quiet.
    fn float(&mut self, kind: FloatKind) -> BigUint {
        let (exponent_bits, fraction_bits) = match kind {
            FloatKind::Half => (5, 10),
            FloatKind::BFloat => (8, 7),
            FloatKind::Float => (8, 23),
            FloatKind::Double => (11, 52),
            FloatKind::X86Fp80 => (15, 63),
            _ => (15, 112),
        };
        let greatest = (1 << exponent_bits) - 1;
        let exponent = match self.below(10) {
            0 => 0,
            1 => greatest,
            2 => self.below(greatest),
            3 | 4 => greatest / 2 + self.pick(&[7, 15, 30, 31, 32, 62, 63, 64, 100, 127]),
            _ => greatest / 2 - 2 + self.below(10),
        }
        .min(greatest);
        let mut fraction = if self.below(3) == 0 { BigUint::ZERO } else { self.integer(fraction_bits) };
        if exponent == greatest && fraction != BigUint::ZERO {
            fraction.set_bit(u64::from(fraction_bits) - 1, true);
        }
        let mut head = u32::from(self.below(3) == 0) << exponent_bits | exponent;
        if kind == FloatKind::X86Fp80 {
            head = head << 1 | u32::from(exponent != 0);
        }
        BigUint::from(head) << fraction_bits | fraction
    }
}
