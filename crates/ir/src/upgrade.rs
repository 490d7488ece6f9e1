//! Brings what LLVM 14 to 21 wrote up to the forms of LLVM 22, for the readers of both text and bitcode.
//!
//! A reader takes the old forms as they are, notes whether it met any, and then calls [`function`]. That is before
//! verification, so nothing here trusts the types of operands.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::*;

/// The memory that a function could touch if it had one of the attributes that `memory` replaced.
pub fn memory_attribute(keyword: &[u8]) -> Option<Memory> {
    Some(match keyword {
        b"readnone" => Memory::empty(),
        b"readonly" => Memory::READS,
        b"writeonly" => Memory::WRITES,
        b"argmemonly" => Memory::ARGUMENTS,
        b"inaccessiblememonly" => Memory::INACCESSIBLE,
        b"inaccessiblemem_or_argmemonly" => Memory::ARGUMENTS | Memory::INACCESSIBLE,
        _ => return None,
    })
}

/// Today's name for an intrinsic.
pub(crate) fn intrinsic_name(name: &[u8]) -> Cow<'_, [u8]> {
    const RENAMED: [(&[u8], &[u8]); 2] =
        [(b"llvm.experimental.vector.", b"llvm.vector."), (b"llvm.flt.rounds", b"llvm.get.rounding")];
    let renamed = RENAMED.iter().find_map(|(old, new)| Some([new, name.strip_prefix(*old)?].concat()));
    renamed.filter(|new| !new.starts_with(b"llvm.vector.extract.last")).map_or(name.into(), Cow::from)
}

/// The position of the argument that an intrinsic has lost, if a call with this many still has it.
#[inline]
fn lost_argument(intrinsic: Intrinsic, argument_count: usize) -> Option<usize> {
    match (intrinsic, argument_count) {
        (Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd, 2) => Some(0),
        (Intrinsic::MaskedLoad | Intrinsic::MaskedGather, 4) => Some(1),
        (Intrinsic::MaskedStore | Intrinsic::MaskedScatter, 4) => Some(2),
        _ => None,
    }
}

#[inline]
pub fn is_outdated_call(intrinsic: Intrinsic, argument_count: usize) -> bool {
    lost_argument(intrinsic, argument_count).is_some()
}

/// Whether this is an expression whose own operation can now only be an instruction.
pub fn is_outdated_constant(m: &Module, value: Value) -> bool {
    use Op::*;
    let Some(ConstantKind::Expression(expression)) = m.constant_kind(value) else { return false };
    let casts = [Trunc, PtrToInt, PtrToAddr, IntToPtr, Bitcast, AddrSpaceCast];
    !matches!(expression.op, Gep | Add | Sub | Xor | ExtractElement | InsertElement | ShuffleVector)
        && !casts.contains(&expression.op)
}

/// Removes the declarations of intrinsics that no longer have that name or type. No call refers to them.
pub fn module(m: &mut Module) {
    let is_outdated = |(global, data): (Global, &GlobalData)| {
        let ty = m.types.function_type(m[data.function().filter(|header| !header.defined)?.signature].ty);
        let outdated = match Role::of(m.global_name(global)) {
            Role::Ordinary => false,
            Role::Debug(_) => true,
            Role::Intrinsic(intrinsic) => {
                is_outdated_call(intrinsic, ty.params.len())
                    || m.mangled_name(intrinsic, ty.result, &ty.params) != m.global_name(global)
            }
        };
        outdated.then_some(global)
    };
    for global in m.globals().filter_map(is_outdated).collect::<Vec<_>>() {
        m[global].kind = GlobalKind::Removed;
    }
}

/// Rewrites the [calls](is_outdated_call) and [constants](is_outdated_constant) of a body.
pub fn function(m: &Module, f: &mut Function) {
    let insts: Vec<Inst> = f.all_insts().collect();
    let mut expansion = Expansion { m, outdated: FxHashMap::default(), made: FxHashMap::default() };
    let mut markers = Vec::new();
    for inst in insts {
        if let Op::Intrinsic(intrinsic) = f[inst].op
            && let Some(position) = lost_argument(intrinsic, f.call_site(m, inst).arg_count())
        {
            if position == 0 {
                markers.push(inst);
            } else {
                move_alignment_to_pointer(m, f, inst, position);
            }
        }
        expansion.operands_of(f, inst);
    }
    lifetimes(m, f, &markers);
}

fn move_alignment_to_pointer(m: &Module, f: &mut Function, call: Inst, position: usize) {
    let mut operands = f.operands(call).to_vec();
    let align = m.as_int(operands.remove(position)).and_then(Align::new);
    let mut signature = m[f[call].signature()].clone();
    signature.params.resize(4, Attrs::EMPTY);
    signature.params.remove(position);
    let pointer = &mut signature.params[position - 1];
    *pointer = m.attrs(&AttrSet { align, ..m[*pointer].clone() });
    f.rewrite(call, f[call].with_signature(m.signature(&signature)), &operands);
}

/// A marker had a size, and any pointer. Now it has a whole alloca. If one marker cannot be put so, the others might
/// end a life that it would have begun again, so all are dropped.
fn lifetimes(m: &Module, f: &mut Function, markers: &[Inst]) {
    let objects: Option<Vec<Value>> = markers.iter().map(|&marker| marked_object(m, f, marker)).collect();
    let mut signatures = FxHashMap::default();
    for (index, &marker) in markers.iter().enumerate() {
        let data = f[marker];
        let Some(objects) = &objects else {
            f.rewrite(marker, InstData::new(Op::Intrinsic(Intrinsic::DoNothing), data.ty), &[]);
            continue;
        };
        let signature = *signatures.entry(data.signature()).or_insert_with(|| {
            let old = &m[data.signature()];
            m.signature(&SignatureData {
                params: old.params.iter().skip(1).copied().collect(),
                bundles: Vec::new(),
                ..*old
            })
        });
        f.rewrite(marker, data.with_signature(signature), &[objects[index]]);
    }
}

fn marked_object(m: &Module, f: &Function, marker: Inst) -> Option<Value> {
    const MOST_CASTS: usize = 8;
    let [size, mut pointer] = f.first_args(marker);
    if m.is_undefined(pointer) {
        return Some(m.poison(f.ty(m, pointer)));
    }
    for _ in 0..MOST_CASTS {
        let inst = pointer.inst()?;
        match f[inst].op {
            Op::Alloca(_) => {
                let covers =
                    f.alloca_size(m, inst).is_none_or(|whole| m.as_int(size).is_some_and(|size| size >= whole));
                return covers.then_some(pointer);
            }
            Op::Bitcast | Op::Gep if f.args(inst).skip(1).all(|index| m.is_zero(index)) => pointer = f.arg(inst, 0),
            _ => return None,
        }
    }
    None
}

/// Turns constant expressions into instructions.
struct Expansion<'a> {
    m: &'a Module,
    /// Whether an expression is outdated or has such a part.
    outdated: FxHashMap<Value, bool>,
    /// By the instruction that they come before. Two entries of a phi for one predecessor must agree.
    made: FxHashMap<(Inst, Value), Value>,
}

impl Expansion<'_> {
    fn operands_of(&mut self, f: &mut Function, inst: Inst) {
        if f[inst].op.is_pad() {
            return;
        }
        for index in 0..f[inst].operand_count() {
            let operand = f.arg(inst, index);
            if self.is_needed(operand) {
                let before = if f[inst].op == Op::Phi { f.terminator(f.phi_blocks(inst)[index]) } else { inst };
                let value = self.expand(f, before, operand);
                f.set_arg(inst, index, value);
            }
        }
    }

    fn is_needed(&mut self, value: Value) -> bool {
        let Some(ConstantKind::Expression(expression)) = self.m.constant_kind(value) else { return false };
        if let Some(&known) = self.outdated.get(&value) {
            return known;
        }
        let needed =
            is_outdated_constant(self.m, value) || expression.operands.iter().any(|&part| self.is_needed(part));
        *self.outdated.entry(value).or_insert(needed)
    }

    fn expand(&mut self, f: &mut Function, before: Inst, value: Value) -> Value {
        let m = self.m;
        let Some(ConstantKind::Expression(expression)) = m.constant_kind(value).filter(|_| self.is_needed(value))
        else {
            return value;
        };
        if let Some(&made) = self.made.get(&(before, value)) {
            return made;
        }
        let operands: Vec<Value> = expression.operands.iter().map(|&part| self.expand(f, before, part)).collect();
        let data = InstData::new(expression.op, m.constant_type(value)).with_flags(expression.flags);
        let made = Builder::before(m, f, before).insert(data.with_element_type(expression.source), &operands);
        *self.made.entry((before, value)).or_insert(made.into())
    }
}
