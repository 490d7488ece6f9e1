//! Calls of intrinsics match their [patterns](Intrinsic::pattern), and the few rules that a pattern cannot state.

use Intrinsic::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::operations::same_shape;
use super::values::Values;
use super::{Site, attributes, calls, metadata};
use crate::*;

/// Calls with more arguments than this are not remembered.
const KEY_LENGTH: usize = 4;

#[derive(Default)]
pub(super) struct Intrinsics {
    /// For each accepted form of a call, a bit for each argument that must be a constant.
    accepted: FxHashMap<(Intrinsic, Signature, Type, [Type; KEY_LENGTH]), u32>,
}

impl Intrinsics {
    #[inline]
    pub fn check(&mut self, site: Site, intrinsic: Intrinsic, arguments: &[Type], values: &mut Values) -> Result<()> {
        let Site { m, data, operands, .. } = site;
        let types = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(Type::VOID));
        let key = (arguments.len() <= KEY_LENGTH).then_some((intrinsic, data.signature(), data.ty, types));
        let mut constants = match key.and_then(|key| self.accepted.get(&key)) {
            Some(&constants) => constants,
            None => {
                let constants = check_types(m, intrinsic, data.ty, arguments)?;
                attributes::check(m, &m[data.signature()], data.ty, arguments, values)?;
                self.accepted.extend(key.map(|key| (key, constants)));
                constants
            }
        };
        while constants != 0 {
            let index = constants.trailing_zeros() as usize;
            let known = m.as_int(operands[index]).is_some() || m.as_float(operands[index]).is_some();
            require!(known, "argument {} of `@{}` must be a constant number", index + 1, intrinsic.name());
            constants &= constants - 1;
        }
        check_operands(site, intrinsic)
    }
}

/// Gives a bit for each argument that must be a constant.
fn check_types(m: &Module, intrinsic: Intrinsic, result: Type, arguments: &[Type]) -> Result<u32> {
    let (result_pattern, rest) = intrinsic.pattern().split_once(" <-").expect("a pattern has an arrow");
    let mut params: SmallVec<[&str; 8]> = rest.split(',').map(str::trim).filter(|word| !word.is_empty()).collect();
    let variadic = params.last() == Some(&"...");
    params.truncate(params.len() - usize::from(variadic));
    let constants = (0..).zip(&params).map(|(index, word)| u32::from(word.ends_with('!')) << index).sum();

    let mut pairs: SmallVec<[(&str, Type); 8]> = SmallVec::new();
    let mut fits = arguments.len() == params.len() || (variadic && arguments.len() > params.len());
    match (result_pattern.strip_prefix('{'), m.types.composite(result)) {
        (None, _) => pairs.push((result_pattern, result)),
        (Some(words), Some(Composite::Struct { fields, packed: false, .. })) if fields.len() == 2 => {
            pairs.extend(words.trim_end_matches('}').split(' ').zip(fields.iter().copied()));
        }
        _ => fits = false,
    }
    pairs.extend(params.iter().map(|word| word.trim_end_matches('!')).zip(arguments.iter().copied()));
    let overloaded: SmallVec<[Type; 4]> =
        pairs.iter().filter(|&&(word, ty)| is_in_class(m, word, ty).is_some()).map(|pair| pair.1).collect();
    let fits = fits
        && pairs
            .iter()
            .all(|&(word, ty)| is_in_class(m, word, ty).unwrap_or_else(|| is_type(m, word, ty, &overloaded)))
        && overloads_agree(m, intrinsic, &overloaded)
        && arguments[params.len()..].iter().all(|&ty| m.types.is_sized(ty));
    if !fits {
        let given = m.types.function(result, arguments, false);
        require!(false, "`@{}` cannot have the type `{}`", intrinsic.name(), m.show(given));
    }
    Ok(constants)
}

/// `None` unless `word` stands for an overloaded type.
fn is_in_class(m: &Module, word: &str, ty: Type) -> Option<bool> {
    Some(match word {
        "int" => ty.scalar().is_int(),
        "float" => ty.scalar().is_float(),
        "anyptr" => ty.scalar().is_pointer(),
        "intvector" => ty.is_vector() && ty.scalar().is_int(),
        "floatvector" => ty.is_vector() && ty.scalar().is_float(),
        "vector" => ty.is_vector(),
        "any" => ty == Type::VOID || m.types.is_sized(ty),
        _ => return None,
    })
}

fn is_type(m: &Module, word: &str, ty: Type, overloaded: &[Type]) -> bool {
    let Some((derivation, number)) = word.split_once('$') else { return m.show(ty) == word };
    let base = overloaded[number.parse::<usize>().expect("a pattern numbers its overloaded types")];
    match derivation {
        "bool" => ty == base.with_scalar(Type::I1),
        "lane" => ty == base.scalar(),
        _ => ty == base,
    }
}

/// The rules among an intrinsic's overloaded types.
fn overloads_agree(m: &Module, intrinsic: Intrinsic, overloaded: &[Type]) -> bool {
    match (intrinsic, overloaded) {
        (BSwap, &[ty]) => m.types.bits(ty.scalar()).is_multiple_of(16),
        (SCmp | UCmp, &[result, operand]) => same_shape(result, operand) && result.scalar() != Type::I1,
        (PtrMask, &[pointer, mask]) => same_shape(pointer, mask) && mask.scalar() == m.types.index_type(pointer),
        (LRound | LLRound | LRint | LLRint | FpToSiSat | FpToUiSat | LdExp | FrExp, &[a, b]) => same_shape(a, b),
        (MaskedGather | MaskedScatter, &[a, b]) => same_shape(a, b),
        (PowI | MaskedLoad | MaskedStore, &[_, scalar]) => !scalar.is_vector(),
        (VectorExtract, &[part, whole]) | (VectorInsert, &[whole, part]) => part.scalar() == whole.scalar(),
        // What works on addresses, and not on values, has no vector form.
        _ if intrinsic.pattern().contains("ptr") => !overloaded.iter().any(|ty| ty.is_vector()),
        _ => true,
    }
}

#[inline]
fn check_operands(site: Site, intrinsic: Intrinsic) -> Result<()> {
    let Site { m, f, inst, data, operands, types } = site;
    let number = |index: usize| m.as_int(operands[index]).expect("a constant argument");
    let name = || intrinsic.name();
    match intrinsic {
        Prefetch => require!(number(1) < 2 && number(2) < 4 && number(3) < 2, "a prefetch's hint is out of range"),
        IsFpClass => require!(number(1) < 1 << 10, "the mask of `@{}` has bits that mean nothing", name()),
        VectorExtract | VectorInsert => {
            let (part, start) = if intrinsic == VectorExtract { (data.ty, number(1)) } else { (types[1], number(2)) };
            let (part, whole) = (u64::from(part.lanes()), u64::from(types[0].lanes()));
            let fits = start.is_multiple_of(part) && start.saturating_add(part) <= whole;
            require!(fits, "the index of `@{}` must be a multiple of the part's length, within the whole", name());
        }
        ThreadLocalAddress => {
            let is_thread_local = operands[0].global().is_some_and(|global| m[global].thread_local.is_some());
            require!(is_thread_local, "`@{}` needs a thread-local global", name());
        }
        VaStart => {
            let variadic = m.types.function_type(m.signature_of(f.id).ty).variadic;
            require!(variadic, "`@{}` can only be called by a variadic function", name());
        }
        Guard | Deoptimize => {
            require!(f.call_site(m, inst).bundle("deopt").is_some(), "`@{}` needs a \"deopt\" bundle", name());
            if intrinsic == Deoptimize {
                calls::require_returned(site, "`@llvm.experimental.deoptimize`")?;
            }
        }
        NoAliasScopeDecl => match m.constant_kind(operands[0]) {
            Some(&ConstantKind::Metadata(Metadata::Node(list))) if m[list].operands().len() == 1 => {
                metadata::check_scopes(m, list)?;
            }
            _ => require!(false, "`@{}` needs a list of one scope", name()),
        },
        PreallocatedArg | PreallocatedTeardown => {
            let setup = f.defined_by(operands[0], Op::Intrinsic(PreallocatedSetup));
            require!(setup.is_some(), "`@{}` needs the token of `@{}`", name(), PreallocatedSetup.name());
            let typed = intrinsic != PreallocatedArg || m[m[data.signature()].function].pointee.is_some();
            require!(typed, "a call of `@{}` needs the attribute `preallocated(TYPE)`", name());
        }
        EhExceptionCode | EhExceptionPointer => {
            require!(f.defined_by(operands[0], Op::CatchPad).is_some(), "`@{}` needs a `catchpad`", name());
        }
        LocalEscape => {
            let is_local = |value: &Value| value.inst().is_some_and(|local| is_static_alloca(m, f, local));
            require!(f.block_of(inst) == f.entry(), "`@{}` must be in the entry block", name());
            require!(operands.iter().all(is_local), "`@{}` takes only static allocas", name());
        }
        LocalRecover | EhRecoverFp => {
            let parent = operands[0].global().and_then(|global| m[global].function());
            require!(parent.is_some_and(|header| header.defined), "`@{}` needs a function that has a body", name());
        }
        _ => {}
    }
    Ok(())
}

/// The sweep may not have passed `inst` yet, so its operands cannot be trusted.
fn is_static_alloca(m: &Module, f: &Function, inst: Inst) -> bool {
    f[inst].operand_count() == 1 && f.is_static_alloca(m, inst)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_accepts_some_types_and_not_all() {
        let m = Module::new(Target::DEFAULT);
        let vectors = [Type::I1, Type::I32, Type::FLOAT, Type::PTR].map(|lane| Type::vector(lane, 4));
        let scalars = [Type::I32, Type::I1, Type::I8, Type::I64, Type::FLOAT, Type::DOUBLE, Type::PTR];
        let choices = [&scalars[..], &vectors, &[Type::TOKEN, Type::METADATA]].concat();
        let pairs =
            [[Type::I32, Type::I1], [Type::I32, Type::I32], [Type::FLOAT, Type::FLOAT], [Type::FLOAT, Type::I32]];
        let results = [&[Type::VOID][..], &choices, &pairs.map(|pair| m.types.structure(&pair))].concat();
        for &intrinsic in Intrinsic::ALL {
            // Each argument gets the choices that its own word allows.
            let words = intrinsic.pattern().split_once("<-").unwrap().1.split(',');
            let mut lists = vec![Vec::new()];
            for word in words.map(|word| word.trim().trim_end_matches('!')).filter(|word| !matches!(*word, "" | "..."))
            {
                let allowed =
                    |&&ty: &&Type| is_in_class(&m, word, ty).unwrap_or(word.contains('$') || m.show(ty) == word);
                let longer = |list: &Vec<Type>, ty: Type| [list, &[ty][..]].concat();
                lists =
                    lists.iter().flat_map(|list| choices.iter().filter(allowed).map(|&ty| longer(list, ty))).collect();
            }
            let accepts = |result, list: &[Type]| check_types(&m, intrinsic, result, list).is_ok();
            let accepted = lists.iter().find(|list| results.iter().any(|&result| accepts(result, list)));
            let list = accepted.unwrap_or_else(|| panic!("{intrinsic:?} accepts nothing"));
            assert!(!accepts(Type::LABEL, list), "{intrinsic:?} accepts any result");
        }
    }
}
