//! Turns the accesses of partitioned locals into reads and writes of their pieces.

use landfall_ir::*;

use super::partition::{Home, Partition, Piece};
use super::survey::{Address, Shape, Survey, Use};
use super::variables::Variables;
use crate::bits::{convert, extract, forward, insert, repeat_byte, transfer};

pub fn rewrite(m: &Module, f: &mut Function, survey: &Survey, partition: &Partition, variables: &mut Variables) {
    let goes = |address: &Address| survey.locals[address.local as usize].shape != Shape::Kept;
    for &(inst, found) in &survey.uses {
        let block = f.block_of(inst);
        let mut rewriter = Rewriter { b: Builder::before(m, f, inst), block, survey, partition, variables };
        match found {
            Use::Load(address, ty) if goes(&address) => {
                let value = rewriter.read(address, ty);
                forward(m, f, inst, value);
                continue;
            }
            Use::Store(address, _) if goes(&address) => rewriter.write(address, rewriter.b.f.arg(inst, 1)),
            Use::Copy { to, from, length } if to.iter().chain(&from).any(goes) => {
                rewriter.copy(inst, [to.filter(goes), from.filter(goes)], length);
            }
            Use::Fill(address, length) if goes(&address) => rewriter.fill(inst, address, length),
            Use::Lifetime(address) if goes(&address) => rewriter.mark_lifetime(inst, address),
            Use::Derived(address) if goes(&address) => {}
            _ => continue,
        }
        f.remove(inst);
    }
    survey.locals.iter().filter(|local| local.shape != Shape::Kept).for_each(|local| f.remove(local.alloca));
}

struct Rewriter<'a> {
    b: Builder<'a>,
    block: Block,
    survey: &'a Survey,
    partition: &'a Partition,
    variables: &'a mut Variables,
}

impl Address {
    fn plus(self, offset: u32) -> Address {
        Address { offset: self.offset + offset, ..self }
    }
}

impl Rewriter<'_> {
    /// The piece that an address is in, and the offset within it.
    #[inline]
    fn locate(&self, address: Address) -> (Piece, u32) {
        let pieces = self.partition.of(self.survey, address.local);
        let piece = pieces[pieces.partition_point(|piece| piece.offset <= address.offset) - 1];
        (piece, address.offset - piece.offset)
    }

    fn members(&self, ty: Type) -> impl Iterator<Item = (u32, u32, Type)> + use<'_> {
        let types = &self.b.m.types;
        (0..types.member_count(ty)).filter_map(move |index| {
            Some((index as u32, types.member_offset(ty, index) as u32, types.member(ty, index)?))
        })
    }

    fn read(&mut self, address: Address, ty: Type) -> Value {
        let m = self.b.m;
        if ty.is_aggregate() {
            let members: Vec<_> = self.members(ty).collect();
            return members.into_iter().fold(m.undef(ty), |whole, (index, offset, ty)| {
                let member = self.read(address.plus(offset), ty);
                self.b.insert_value(whole, member, index)
            });
        }
        let (piece, inner) = self.locate(address);
        let Home::Variable(variable, own) = piece.home else { unreachable!("accessed bytes are in variables") };
        if own == ty && inner == 0 {
            return self.variables.read(m, self.b.f, variable, self.block);
        }
        let size = m.types.store_size(ty) as u32;
        if inner + size <= piece.size {
            let value = self.variables.read(m, self.b.f, variable, self.block);
            return extract(&mut self.b, value, inner, ty);
        }
        // The load may stand for a copy, which must not let poison in one piece spread to the others.
        let whole_type = Type::int(size * 8);
        let (mut whole, mut done) = (Value::NONE, 0);
        while done < size {
            let (piece, inner) = self.locate(address.plus(done));
            let length = (piece.size - inner).min(size - done);
            let part = self.read(address.plus(done), Type::int(length * 8));
            let part = self.b.freeze(part);
            let part = self.b.cast(Op::ZExt, part, whole_type);
            whole = if done == 0 {
                part
            } else {
                let shifted = self.b.flagged(Op::Shl, Flags::NUW, part, m.int(whole_type, u64::from(done) * 8));
                self.b.flagged(Op::Or, Flags::DISJOINT, shifted, whole)
            };
            done += length;
        }
        convert(&mut self.b, whole, ty)
    }

    fn write(&mut self, address: Address, value: Value) {
        let (m, ty) = (self.b.m, self.b.ty(value));
        if ty.is_aggregate() {
            for (index, offset, _) in self.members(ty).collect::<Vec<_>>() {
                let member = self.b.extract_value(value, index);
                self.write(address.plus(offset), member);
            }
            return;
        }
        let (piece, inner) = self.locate(address);
        let Home::Variable(variable, own) = piece.home else { unreachable!("accessed bytes are in variables") };
        if own == ty && inner == 0 {
            return self.variables.write(variable, self.block, value);
        }
        let size = m.types.store_size(ty) as u32;
        if inner + size > piece.size {
            let mut done = 0;
            while done < size {
                let (piece, inner) = self.locate(address.plus(done));
                let length = (piece.size - inner).min(size - done);
                let part = extract(&mut self.b, value, done, Type::int(length * 8));
                self.write(address.plus(done), part);
                done += length;
            }
            return;
        }
        let value = if size == piece.size {
            convert(&mut self.b, value, own)
        } else {
            let old = self.variables.read(m, self.b.f, variable, self.block);
            insert(&mut self.b, old, inner, value)
        };
        self.variables.write(variable, self.block, value);
    }

    /// `ends` are the destination and the source, where they are in locals that go.
    fn copy(&mut self, inst: Inst, ends: [Option<Address>; 2], length: u32) {
        let m = self.b.m;
        let site = self.b.f.call_site(m, inst);
        let outside = [0, 1].map(|side| Home::Memory(self.b.f.arg(inst, side), site.param_align(side)));
        let mut done = 0;
        while done < length {
            let places = [0, 1].map(|side| match ends[side] {
                Some(address) => self.locate(address.plus(done)),
                None => (Piece { offset: 0, size: length, home: outside[side] }, done),
            });
            let size = places.iter().map(|(piece, inner)| piece.size - inner).fold(length - done, u32::min);
            let whole_type = places.iter().find_map(|(piece, _)| match piece.home {
                Home::Variable(_, ty) if piece.size == size => Some(ty),
                _ => None,
            });
            let ty = whole_type.unwrap_or(Type::int(size * 8));
            let [to, from] = ends.map(|end| end.map(|address| address.plus(done)));
            done += size;
            if places.iter().any(|place| place.0.home == Home::Nowhere) {
                continue;
            }
            match places.map(|place| self.pointer(place)) {
                [Some(to), Some(from)] => transfer(&mut self.b, Intrinsic::MemCpy, to, from, size.into()),
                [to_memory, from_memory] => {
                    let value = match from_memory {
                        Some((pointer, align)) => self.b.load(ty, pointer, align),
                        None => self.read(from.expect("a variable is in a local"), ty),
                    };
                    match to_memory {
                        Some((pointer, align)) => _ = self.b.store(pointer, value, align),
                        None => self.write(to.expect("a variable is in a local"), value),
                    }
                }
            }
        }
    }

    fn pointer(&mut self, (piece, inner): (Piece, u32)) -> Option<(Value, Align)> {
        let Home::Memory(base, align) = piece.home else { return None };
        Some((self.b.offset(Flags::INBOUNDS | Flags::NUW, base, inner.into()), align.at_offset(inner.into())))
    }

    fn fill(&mut self, inst: Inst, address: Address, length: u32) {
        let byte = self.b.f.arg(inst, 1);
        let mut done = 0;
        while done < length {
            let (piece, inner) = self.locate(address.plus(done));
            let size = (piece.size - inner).min(length - done);
            if let Some(to) = self.pointer((piece, inner)) {
                transfer(&mut self.b, Intrinsic::MemSet, to, (byte, Align::ONE), size.into());
            } else if let Home::Variable(_, own) = piece.home {
                let value = repeat_byte(&mut self.b, byte, if size == piece.size { own } else { Type::int(size * 8) });
                self.write(address.plus(done), value);
            }
            done += size;
        }
    }

    fn mark_lifetime(&mut self, inst: Inst, address: Address) {
        let data = self.b.f[inst];
        for piece in self.partition.of(self.survey, address.local) {
            match piece.home {
                Home::Variable(variable, _) if data.op == Op::Intrinsic(Intrinsic::LifetimeStart) => {
                    self.variables.write(variable, self.block, Value::NONE);
                }
                Home::Memory(alloca, _) => _ = self.b.insert(data, &[alloca]),
                _ => {}
            }
        }
    }
}
