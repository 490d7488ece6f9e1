//! Calls: their arguments, bundles, inline assembly and `musttail`.

use super::intrinsics::Intrinsics;
use super::values::Values;
use super::{Memo, Site, attributes, in_place};
use crate::*;

#[derive(Default)]
pub(super) struct Calls {
    /// The signatures that have been accepted, and that need nothing checked at each call.
    signatures: Memo<bool>,
    intrinsics: Intrinsics,
    /// Whether a call in the function at hand has to do with arguments built in place.
    pub has_areas: bool,
    /// The last accepted way to call `llvm.lifetime.start` or `end` with nothing but a `ptr`.
    pub last_marker: Option<(Signature, Flags, Type)>,
}

impl Calls {
    #[inline]
    pub fn check(&mut self, site: Site, values: &mut Values) -> Result<()> {
        let Site { m, data, operands, types, .. } = site;
        let signature = &m[data.signature()];
        let others = signature.bundle_operand_count() + usize::from(data.op.is_call());
        require!(others <= operands.len(), "a call has too few operands");
        let arguments = &types[..operands.len() - others];
        if let Op::Intrinsic(intrinsic) = data.op {
            self.intrinsics.check(site, intrinsic, arguments, values)?;
            self.has_areas |= intrinsic == Intrinsic::PreallocatedSetup;
        } else {
            self.check_ordinary(site, signature, arguments, values)?;
        }
        if !signature.bundles.is_empty() {
            check_bundles(site)?;
            if site.f.call_site(m, site.inst).bundle("preallocated").is_some() {
                in_place::check_call(site)?;
            }
        }
        if data.flags.contains(Flags::MUSTTAIL) {
            check_musttail(site, signature)?;
        } else if matches!(data.op, Op::Intrinsic(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd))
            && (arguments, others) == (&[Type::PTR], 0)
        {
            self.last_marker = Some((data.signature(), data.flags, data.ty));
        }
        Ok(())
    }

    #[inline]
    fn check_ordinary(&mut self, site: Site, sig: &SignatureData, given: &[Type], values: &mut Values) -> Result<()> {
        let Site { m, data, operands, types, .. } = site;
        let Some(Composite::Function(ty)) = m.types.composite(sig.ty) else {
            fail!(Place::NOWHERE, "a call needs a function type, not `{}`", m.show(sig.ty));
        };
        let (callee, callee_type) = (operands[operands.len() - 1], types[types.len() - 1]);
        require!(callee_type.is_pointer(), "a callee must be a pointer, not `{}`", m.show(callee_type));
        let (wanted, count) = (ty.params.len(), given.len());
        require!(count == wanted || (ty.variadic && count > wanted), "this call needs {wanted} arguments, not {count}");
        for (number, (&wanted, &given)) in (1..).zip(ty.params.iter().zip(given)) {
            require!(wanted == given, "argument {number} must be `{}`, not `{}`", m.show(wanted), m.show(given));
        }
        require!(data.ty == ty.result, "this call gives `{}`, not `{}`", m.show(ty.result), m.show(data.ty));

        let abstract_type = |&ty: &Type| matches!(ty, Type::TOKEN | Type::METADATA);
        let mut unusual = abstract_type(&data.ty) || given[wanted..].iter().any(abstract_type);
        if !self.signatures.get(data.signature().0) || sig.params.len() > wanted {
            attributes::check(m, sig, data.ty, given, values)?;
            unusual |= ty.params.iter().any(abstract_type);
            let has_slots = sig.slots(m).next().is_some();
            if has_slots {
                in_place::check_call(site)?;
                self.has_areas = true;
            }
            self.signatures.set(data.signature().0, !unusual && !has_slots && sig.params.len() <= wanted);
        }
        if unusual {
            require!(m.is_intrinsic(callee), "only an intrinsic may take or give a `token` or `metadata`");
        }
        if let Some(ConstantKind::InlineAsm(asm)) = m.constant_kind(callee) {
            return check_assembly(site, asm, sig, ty);
        }
        require!(data.op != Op::CallBr, "`callbr` must call inline assembly");
        if data.op == Op::Invoke
            && m.is_intrinsic(callee)
            && let Some(name) = m.callee_name(callee)
        {
            let allowed = Intrinsic::from_name(name).is_none_or(|known| known == Intrinsic::DoNothing);
            require!(allowed, "`@{}` cannot be invoked", String::from_utf8_lossy(name));
        }
        Ok(())
    }
}

fn check_bundles(Site { m, f, inst, operands, types, .. }: Site) -> Result<()> {
    const UNIQUE: [&[u8]; 7] =
        [b"funclet", b"preallocated", b"cfguardtarget", b"kcfi", b"deopt", b"gc-live", b"gc-transition"];
    let mut seen = [false; UNIQUE.len()];
    for (tag, range) in f.call_site(m, inst).bundles() {
        let name = || String::from_utf8_lossy(&m[tag]);
        if let Some(position) = UNIQUE.iter().position(|&known| *known == m[tag]) {
            require!(!std::mem::replace(&mut seen[position], true), "a call may have only one {:?} bundle", name());
        }
        let source = operands[range.clone()].first().and_then(|value| value.inst()).map(|inst| f[inst].op);
        let (valid, wanted) = match (&m[tag], &types[range]) {
            (b"funclet", types) => {
                (types.len() == 1 && matches!(source, Some(Op::CatchPad | Op::CleanupPad)), "one funclet pad")
            }
            (b"preallocated", types) => {
                (types.len() == 1 && source == Some(Op::Intrinsic(Intrinsic::PreallocatedSetup)), "one setup's token")
            }
            (b"cfguardtarget" | b"kcfi", types) => (types.len() == 1, "one operand"),
            (_, types) => (!types.contains(&Type::METADATA) || m[tag].starts_with(b"fp."), "values"),
        };
        require!(valid, "a {:?} bundle must hold {wanted}", name());
    }
    Ok(())
}

/// Checks that the constraints of inline assembly fit its type.
fn check_assembly(site: Site, asm: &InlineAsm, signature: &SignatureData, ty: &FunctionType) -> Result<()> {
    let Site { m, f, inst, data, .. } = site;
    let (mut outputs, mut results, mut inputs, mut labels) = (0, 0, 0, 0);
    for constraint in asm.constraints.split(|&byte| byte == b',').filter(|_| !asm.constraints.is_empty()) {
        let indirect = matches!(constraint, [b'*', ..] | [b'=', b'*', ..]);
        let is_argument = match constraint {
            [] | [b'=' | b'*'] => fail!(Place::NOWHERE, "inline assembly has an empty constraint"),
            [b'~', ..] => false,
            [b'!', ..] => {
                labels += 1;
                false
            }
            [b'=', ..] => {
                outputs += 1;
                results += u64::from(!indirect);
                indirect
            }
            _ => true,
        };
        if let Some(tied) = str::from_utf8(constraint).ok().and_then(|text| text.parse::<u64>().ok()) {
            require!(tied < outputs, "an operand of inline assembly is tied to an output that does not exist");
        }
        if is_argument {
            let typed = m[signature.param(inputs)].has(Attr::ElementType);
            require!(typed == indirect, "inline assembly needs `elementtype` on exactly its indirect operands");
            inputs += 1;
        }
    }
    let is_struct = ty.result.kind() == TypeKind::Struct;
    let fits = match results {
        0 => ty.result == Type::VOID,
        1 => ty.result != Type::VOID && !is_struct,
        _ => is_struct && m.types.member_count(ty.result) == results,
    };
    require!(fits, "inline assembly with {results} outputs cannot give `{}`", m.show(ty.result));
    require!(inputs == ty.params.len() && !ty.variadic, "these constraints need {inputs} arguments");
    let targets = if data.op == Op::CallBr { f.successors(f.block_of(inst)).len().saturating_sub(1) } else { 0 };
    require!(labels == targets, "inline assembly needs one label constraint for each indirect target");
    Ok(())
}

/// Checks that a call is followed by the `ret` of its result. `what` names the call.
pub(super) fn require_returned(Site { f, inst, .. }: Site, what: &str) -> Result<()> {
    let (mut result, mut next) = (inst, f.next(inst));
    if let Some(cast) = next.filter(|&cast| f[cast].op == Op::Bitcast && f.args(cast).eq([result.into()])) {
        (result, next) = (cast, f.next(cast));
    }
    let returned = |ret: Inst| f[ret].op == Op::Ret && f.args(ret).all(|value| value == result.into());
    require!(next.is_some_and(returned), "{what} must be followed by a `ret` of its result");
    Ok(())
}

fn check_musttail(site: Site, callee: &SignatureData) -> Result<()> {
    use Attr::*;
    let Site { m, f, data, .. } = site;
    require_returned(site, "a `musttail` call")?;
    if !data.op.is_call() {
        return Ok(());
    }
    let caller = m.signature_of(f.id);
    let (ours, theirs) = (m.types.function_type(caller.ty), m.types.function_type(callee.ty));
    require!(caller.conv == callee.conv, "a `musttail` call needs its caller's calling convention");
    require!(ours.result == theirs.result, "a `musttail` call needs its caller's result type");
    require!(ours.variadic == theirs.variadic, "a `musttail` call and its caller must both be variadic, or neither");
    const SWIFT_TAIL: CallConv = CallConv(20);
    if matches!(caller.conv, CallConv::TAIL | SWIFT_TAIL) {
        return Ok(());
    }
    require!(ours.params == theirs.params, "a `musttail` call needs its caller's parameter types");
    const PASSING: AttrBits =
        AttrBits::of(&[ByRef, ByVal, InAlloca, InReg, Preallocated, SRet, SwiftAsync, SwiftError, SwiftSelf]);
    for index in 0..ours.params.len() {
        let passing = |set: &AttrSet| (set.bits.intersection(PASSING), set.pointee);
        let same = passing(&m[caller.param(index)]) == passing(&m[callee.param(index)]);
        require!(same, "a `musttail` call must pass argument {} as its caller receives it", index + 1);
    }
    Ok(())
}
