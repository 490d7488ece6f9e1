//! What is known of an integer of at most 64 bits: an interval, which may wrap, and bits that are zero.

use landfall_ir::{IntPredicate, low_mask, sign_extend};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Known {
    pub bits: u32,
    /// The value is `start` plus at most `span`, modulo its width.
    pub start: u64,
    pub span: u64,
    pub zeros: u64,
}

impl Known {
    #[inline]
    pub fn any(bits: u32) -> Known {
        Known { bits, start: 0, span: low_mask(bits), zeros: 0 }
    }

    #[inline]
    pub fn exactly(bits: u32, value: u64) -> Known {
        Known { bits, start: value & low_mask(bits), span: 0, zeros: !value & low_mask(bits) }
    }

    /// From `first` up to `last`, wrapping if need be.
    #[inline]
    pub fn between(bits: u32, first: u64, last: u64) -> Known {
        let mask = low_mask(bits);
        let (start, last) = (first & mask, last & mask);
        let zeros = match start.cmp(&last) {
            std::cmp::Ordering::Less => mask & !(u64::MAX >> last.leading_zeros()),
            std::cmp::Ordering::Equal => mask & !start,
            std::cmp::Ordering::Greater => 0,
        };
        Known { bits, start, span: last.wrapping_sub(start) & mask, zeros }
    }

    #[inline]
    pub fn nonzero(bits: u32) -> Known {
        Known::between(bits, 1, u64::MAX)
    }

    #[inline]
    pub fn with_zeros(self, zeros: u64) -> Known {
        let zeros = (self.zeros | zeros) & self.mask();
        let greatest = !zeros & self.mask();
        if greatest < self.span {
            Known { bits: self.bits, start: 0, span: greatest, zeros }
        } else {
            Known { zeros, ..self }
        }
    }

    #[inline]
    pub fn mask(self) -> u64 {
        low_mask(self.bits)
    }

    #[inline]
    pub fn last(self) -> u64 {
        self.start.wrapping_add(self.span) & self.mask()
    }

    #[inline]
    pub fn value(self) -> Option<u64> {
        (self.span == 0).then_some(self.start)
    }

    #[inline]
    pub fn has_any_value(self) -> bool {
        self.span == self.mask()
    }

    /// The bits that may be set.
    #[inline]
    pub fn ones(self) -> u64 {
        !self.zeros & self.mask()
    }

    #[inline]
    pub fn unsigned(self) -> (u64, u64) {
        let (least, greatest) = if self.start <= self.last() { (self.start, self.last()) } else { (0, self.mask()) };
        (least, greatest.min(self.ones()).max(least))
    }

    #[inline]
    pub fn signed(self) -> (i64, i64) {
        let [first, last] = [self.start, self.last()].map(|end| sign_extend(end, self.bits));
        let limit = (self.mask() >> 1) as i64;
        let (least, greatest) = if first <= last { (first, last) } else { (!limit, limit) };
        if self.zeros >> (self.bits - 1) != 0 { (least.max(0), greatest.max(0)) } else { (least, greatest) }
    }

    #[inline]
    pub fn is_nonnegative(self) -> bool {
        self.signed().0 >= 0
    }

    #[inline]
    pub fn admits(self, value: u64) -> bool {
        value & self.zeros == 0 && value.wrapping_sub(self.start) & self.mask() <= self.span
    }

    /// The interval moved by a constant.
    #[inline]
    pub fn plus(self, offset: u64) -> Known {
        Known::between(self.bits, self.start.wrapping_add(offset), self.last().wrapping_add(offset))
    }

    /// All that is outside the interval. `None` if that is nothing.
    pub fn complement(self) -> Option<Known> {
        let outside = Known::between(self.bits, self.last().wrapping_add(1), self.start.wrapping_sub(1));
        (!self.has_any_value()).then_some(outside)
    }

    /// The intersection of the intervals, which is in one part, in two, or empty.
    pub fn common_parts(self, other: Known) -> [Option<Known>; 2] {
        if self.has_any_value() || other.has_any_value() {
            return [Some(if self.has_any_value() { other } else { self }), None];
        }
        let part = |outer: Known, inner: Known| {
            let room = outer.span.checked_sub(inner.start.wrapping_sub(outer.start) & self.mask())?;
            Some(Known::between(self.bits, inner.start, inner.start.wrapping_add(room.min(inner.span))))
        };
        match (part(self, other), part(other, self).filter(|_| self.start != other.start)) {
            (None, second) => [second, None],
            (first, second) => [first, second],
        }
    }

    /// What is known if both hold. `None` if they contradict each other.
    #[inline]
    pub fn meet(self, other: Known) -> Option<Known> {
        let interval = match self.common_parts(other) {
            [Some(_), Some(_)] => std::cmp::min_by_key(self, other, |known| known.span),
            [part, _] => part?,
        };
        let zeros = self.zeros | other.zeros;
        (interval.span != 0 || interval.start & zeros == 0).then(|| interval.with_zeros(zeros))
    }

    /// What is known if either holds.
    pub fn join(self, other: Known) -> Known {
        let from = |first: Known, second: Known| {
            let reach = (second.start.wrapping_sub(first.start) & self.mask()).saturating_add(second.span);
            Known::between(self.bits, first.start, first.start.wrapping_add(reach.max(first.span).min(self.mask())))
        };
        std::cmp::min_by_key(from(self, other), from(other, self), |known| known.span)
            .with_zeros(self.zeros & other.zeros)
    }

    /// The values that stand in a relation to some value of `other`. It is exact for a constant.
    pub fn satisfying(predicate: IntPredicate, other: Known) -> Option<Known> {
        use IntPredicate::*;
        let bits = other.bits;
        let (floor, (least, greatest)) = match predicate.is_signed() {
            true => (1 << (bits - 1), (other.signed().0 as u64 & other.mask(), other.signed().1 as u64 & other.mask())),
            false => (0u64, other.unsigned()),
        };
        let ceiling = floor.wrapping_sub(1) & other.mask();
        match predicate.unsigned() {
            Eq => Some(other),
            Ne => other.value().map_or(Some(Known::any(bits)), |_| other.complement()),
            Ult => (greatest != floor).then(|| Known::between(bits, floor, greatest.wrapping_sub(1))),
            Ule => Some(Known::between(bits, floor, greatest)),
            Ugt => (least != ceiling).then(|| Known::between(bits, least.wrapping_add(1), ceiling)),
            _ => Some(Known::between(bits, least, ceiling)),
        }
    }

    /// The result of a comparison, if it is the same for all values.
    #[inline]
    pub fn compare(self, predicate: IntPredicate, other: Known) -> Option<bool> {
        use IntPredicate::*;
        fn less<T: Ord>(a: (T, T), b: (T, T)) -> Option<bool> {
            if a.1 < b.0 { Some(true) } else { (a.0 >= b.1).then_some(false) }
        }
        let result = match predicate {
            Eq | Ne => match (self.value(), other.value()) {
                (Some(a), Some(b)) => Some(a == b),
                (_, Some(b)) => (!self.admits(b)).then_some(false),
                _ => self.meet(other).is_none().then_some(false),
            },
            Ult | Uge => less(self.unsigned(), other.unsigned()),
            Ugt | Ule => less(other.unsigned(), self.unsigned()),
            Slt | Sge => less(self.signed(), other.signed()),
            Sgt | Sle => less(other.signed(), self.signed()),
        };
        result.map(|holds| holds == matches!(predicate, Eq | Ult | Ugt | Slt | Sgt))
    }
}

#[cfg(test)]
mod tests {
    use landfall_ir::eval::word;

    use super::*;

    const BITS: u32 = 3;

    fn all() -> impl Iterator<Item = Known> + Clone {
        let intervals = (0..8).flat_map(|first| (0..8).map(move |last| Known::between(BITS, first, last)));
        intervals.flat_map(|known| [0, 1, 4].map(|zeros| Known { zeros: known.zeros | zeros, ..known }))
    }

    #[test]
    fn no_operation_loses_a_value() {
        for (a, b) in all().flat_map(|a| all().map(move |b| (a, b))) {
            for (x, y) in
                (0..8).filter(|&x| a.admits(x)).flat_map(|x| (0..8).filter(move |&y| b.admits(y)).map(move |y| (x, y)))
            {
                assert!(a.join(b).admits(x) && a.join(b).admits(y), "{a:?} or {b:?}");
                assert!(x != y || a.meet(b).is_some_and(|both| both.admits(x)), "{a:?} and {b:?}");
                for &predicate in IntPredicate::ALL {
                    let holds = word::compare(predicate, BITS, x, y);
                    assert_ne!(a.compare(predicate, b), Some(!holds), "{a:?} {predicate:?} {b:?}");
                    assert!(!holds || Known::satisfying(predicate, b).is_some_and(|known| known.admits(x)));
                }
            }
        }
    }
}
