//! Alignments, and the data layout string.

use crate::{Type, TypeKind};

/// A power of two, in bytes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
pub struct Align(pub(crate) u8);

impl Align {
    pub const ONE: Align = Align(0);
    pub const MAX: Align = Align(32);

    #[inline]
    pub const fn new(bytes: u64) -> Option<Align> {
        if bytes.is_power_of_two() && bytes <= Align::MAX.bytes() { Some(Align(bytes.ilog2() as u8)) } else { None }
    }

    #[inline]
    pub const fn bytes(self) -> u64 {
        1 << self.0
    }

    /// The alignment of an address that lies `offset` bytes from one with this alignment.
    #[inline]
    pub fn at_offset(self, offset: u64) -> Align {
        Align(self.0.min(offset.trailing_zeros() as u8))
    }

    /// The next multiple; it saturates.
    #[inline]
    pub const fn round_up(self, offset: u64) -> u64 {
        offset.saturating_add(self.bytes() - 1) & !(self.bytes() - 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Alignment {
    pub abi: Align,
    pub preferred: Align,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PointerLayout {
    pub bits: u32,
    pub index_bits: u32,
    pub alignment: Alignment,
}

/// What a data layout string says. It is little-endian.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct DataLayout {
    /// Address space 0 comes first.
    pointers: Vec<(u32, PointerLayout)>,
    /// By width, ascending.
    ints: Vec<(u32, Alignment)>,
    floats: Vec<(u32, Alignment)>,
    vectors: Vec<(u32, Alignment)>,
    pub(crate) aggregate_align: Align,
    /// The address spaces of GC references.
    pub non_integral: Vec<u32>,
}

impl DataLayout {
    /// The error says what is wrong with the string.
    pub fn parse(text: &str) -> Result<DataLayout, String> {
        let mut layout = DataLayout {
            pointers: Vec::new(),
            ints: Vec::new(),
            floats: Vec::new(),
            vectors: Vec::new(),
            aggregate_align: Align(3),
            non_integral: Vec::new(),
        };
        const DEFAULTS: &str =
            "p:64:64-i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128";
        for part in DEFAULTS.split('-').chain(text.split('-').filter(|_| !text.is_empty())) {
            layout.apply(part).ok_or_else(|| format!("`{part}` in the data layout is malformed or not supported"))?;
        }
        Ok(layout)
    }

    fn apply(&mut self, part: &str) -> Option<()> {
        let (head, rest) = part.split_at(part.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(part.len()));
        if matches!(head, "e" | "m" | "Fi" | "Fn") {
            return Some(());
        }
        let field = |text: &str| if text.is_empty() { Some(0) } else { text.parse::<u32>().ok() };
        let numbers: Vec<u32> = rest.split(':').map(field).collect::<Option<_>>()?;
        let align = |bits: u32| Align::new(u64::from(bits / 8)).filter(|_| bits.is_multiple_of(8));
        let alignment = |fields: &[u32]| {
            let abi = align(*fields.first()?)?;
            Some(Alignment { abi, preferred: fields.get(1).map_or(Some(abi), |&bits| align(bits))? })
        };
        match (head, numbers.as_slice()) {
            ("i", &[bits, ref fields @ ..]) => set(&mut self.ints, bits, alignment(fields)?),
            ("f", &[bits, ref fields @ ..]) => set(&mut self.floats, bits, alignment(fields)?),
            ("v", &[bits, ref fields @ ..]) => set(&mut self.vectors, bits, alignment(fields)?),
            ("p" | "pu", &[space, bits @ (32 | 64), ref fields @ ..]) => {
                let index_bits = Some(fields.get(2).copied().unwrap_or(bits)).filter(|&index| index == bits)?;
                set(&mut self.pointers, space, PointerLayout { bits, index_bits, alignment: alignment(fields)? });
                self.non_integral.extend((head == "pu").then_some(space));
            }
            ("a", &[0, 0 | 8, ref preferred @ ..]) => {
                self.aggregate_align = preferred.first().map_or(Some(Align::ONE), |&bits| align(bits.max(8)))?;
            }
            ("ni", &[0, ref spaces @ ..]) if !spaces.contains(&0) => self.non_integral.extend(spaces),
            ("n" | "S", _) | ("A" | "P" | "G", [0]) => {}
            _ => return None,
        }
        Some(())
    }

    #[inline]
    pub fn pointer(&self, address_space: u32) -> &PointerLayout {
        let (usual, others) = (&self.pointers[0], &self.pointers[1..]);
        let own = if address_space == 0 { None } else { others.iter().find(|entry| entry.0 == address_space) };
        &own.unwrap_or(usual).1
    }

    /// The alignment of a scalar or vector type of `bits` bits.
    pub(crate) fn alignment(&self, ty: Type, bits: u32) -> Alignment {
        let exact = |table: &[(u32, Alignment)]| {
            let natural = Align(bits.div_ceil(8).next_power_of_two().ilog2() as u8);
            table.iter().find(|entry| entry.0 == bits).map_or(Alignment { abi: natural, preferred: natural }, |e| e.1)
        };
        match ty.kind() {
            TypeKind::Int(_) => self.ints.iter().find(|e| e.0 >= bits).unwrap_or(&self.ints[self.ints.len() - 1]).1,
            TypeKind::Pointer(space) => self.pointer(space).alignment,
            TypeKind::Float(_) => exact(&self.floats),
            _ => exact(&self.vectors),
        }
    }
}

fn set<T>(table: &mut Vec<(u32, T)>, key: u32, value: T) {
    match table.binary_search_by_key(&key, |entry| entry.0) {
        Ok(position) => table[position].1 = value,
        Err(position) => table.insert(position, (key, value)),
    }
}

#[cfg(test)]
mod tests {
    use crate::*;

    fn types(triple: &str) -> Types {
        Types::new(DataLayout::parse(Target::from_triple(triple).unwrap().data_layout()).unwrap())
    }

    #[test]
    fn structures_follow_the_target() {
        for (triple, offsets, size) in [
            ("x86_64-pc-linux-gnu", [0, 8, 16, 32], 48),
            ("i386-linux-gnu", [0, 4, 12, 24], 28),
            ("i686-pc-windows-msvc19.33.0", [0, 8, 16, 32], 48),
        ] {
            let types = types(triple);
            let ty = types.structure(&[Type::I8, Type::I64, Type::X86_FP80, Type::PTR]);
            assert_eq!((types.field_offsets(ty), types.size(ty)), (&offsets[..], size), "{triple}");
        }
    }

    #[test]
    fn odd_sizes_are_rounded_up() {
        let types = types("x86_64-linux");
        let sizes = |ty| (types.store_size(ty), types.size(ty));
        assert_eq!(sizes(Type::int(24)), (3, 4));
        assert_eq!(sizes(Type::int(200)), (25, 32));
        assert_eq!(sizes(Type::vector(Type::FLOAT, 3)), (12, 16));
        assert_eq!(sizes(Type::vector(Type::I1, 12)), (2, 2));
    }

    #[test]
    fn big_endian_is_refused() {
        assert!(DataLayout::parse("E-i64:64").unwrap_err().contains("`E`"));
    }
}
