//! Statepoints that the front end wrote become ordinary safepoints.
//!
//! A `gc.relocate` becomes the reference that it relocates, for the later steps to relocate again. A derived pointer
//! becomes its base plus the distance that they had, so the front end's word on which base it has is kept.

use landfall_ir::analysis::Cfg;
use landfall_ir::*;

/// The identifier, the bytes to patch, the callee, the number of its arguments, and flags.
const HEADER: usize = 5;
const IS_TRANSITION: u64 = 1;

fn calls(m: &Module, f: &Function, inst: Inst, name: &str) -> bool {
    f[inst].op.is_call()
        && m.callee_name(f.callee(inst))
            .and_then(|callee| callee.strip_prefix(b"llvm.experimental.gc."))
            .is_some_and(|rest| rest.starts_with(name.as_bytes()))
}

pub fn lower(m: &Module, f: &mut Function) -> Result<()> {
    let named = |name| f.all_insts().filter(|&inst| calls(m, f, inst, name)).collect::<Vec<_>>();
    let statepoints = named("statepoint");
    if statepoints.is_empty() {
        return Ok(());
    }
    let (relocations, results, cfg) = (named("relocate"), named("result"), Cfg::of(f));
    for relocation in relocations {
        let statepoint = statepoint_of(m, f, &cfg, relocation)?;
        let value = relocated(m, f, statepoint, relocation)?;
        f.replace(relocation, value);
    }
    let sources: Vec<_> = results.iter().map(|&result| statepoint_of(m, f, &cfg, result)).collect::<Result<_>>()?;
    statepoints.into_iter().try_for_each(|statepoint| unwrap(m, f, statepoint))?;
    for (result, call) in results.into_iter().zip(sources) {
        if f[result].ty != f[call].ty || f.arg(result, 0) != call.into() {
            fail!(f.place(result), "`gc.result` needs the token of a statepoint whose callee returns this type");
        }
        f.replace(result, call.into());
    }
    Ok(())
}

/// The statepoint whose token a `gc.relocate` or a `gc.result` takes. A landing pad stands for its one `invoke`.
fn statepoint_of(m: &Module, f: &Function, cfg: &Cfg, projection: Inst) -> Result<Inst> {
    let token = f.arg(projection, 0).inst().filter(|_| f[projection].op == Op::Call);
    let source = token.map(|token| match (f[token].op, cfg.predecessors(f.block_of(token))) {
        (Op::LandingPad, &[only]) => f.terminator(only),
        _ => token,
    });
    match source.filter(|&source| calls(m, f, source, "statepoint")) {
        Some(statepoint) => Ok(statepoint),
        None => {
            fail!(f.place(projection), "this needs the token of a statepoint, or of a landing pad that has only one")
        }
    }
}

fn relocated(m: &Module, f: &mut Function, statepoint: Inst, relocation: Inst) -> Result<Value> {
    let (ty, live) = (f[relocation].ty, f.call_site(m, statepoint).bundle("gc-live").unwrap_or(0..0));
    let listed = |operand: usize| {
        let position = live.clone().nth(m.as_int(f.args(relocation).nth(operand)?)? as usize)?;
        Some(f.arg(statepoint, position)).filter(|&value| f.ty(m, value) == ty && m.types.is_non_integral(ty))
    };
    let (Some(base), Some(derived)) = (listed(1), listed(2)) else {
        fail!(f.place(relocation), "`gc.relocate` needs the positions of two references of its type in \"gc-live\"");
    };
    if base == derived {
        return Ok(base);
    }
    let mut before = Builder::before(m, f, statepoint);
    let [from, to] =
        [base, derived].map(|value| before.cast(Op::PtrToInt, value, ty.with_scalar(m.types.index_type(ty))));
    let distance = before.binary(Op::Sub, to, from);
    Ok(Builder::before(m, f, relocation).gep(Flags::empty(), Type::I8, base, distance))
}

/// Makes a statepoint the call that it wraps.
fn unwrap(m: &Module, f: &mut Function, statepoint: Inst) -> Result<()> {
    let (site, place) = (f.call_site(m, statepoint), f.place(statepoint));
    let args: Vec<_> = site.args().collect();
    let number = |position: usize| m.as_int(*args.get(position)?);
    let ty = m[site.signature.param(2)].pointee.filter(|ty| ty.kind() == TypeKind::Function);
    let (Some(id), Some(patch_bytes), Some(ty), Some(count), Some(flags)) =
        (number(0), number(1), ty, number(3), number(4))
    else {
        fail!(place, "a statepoint begins with two numbers, a callee that has `elementtype`, and two more numbers");
    };
    if patch_bytes != 0 {
        fail!(place, "a statepoint that leaves bytes to patch is not supported");
    }
    let (function, split) = (m.types.function_type(ty), args[HEADER..].split_at_checked(count as usize));
    let fits = |passed: &[Value]| {
        let fixed = if function.variadic { function.params.len() } else { passed.len() };
        passed.iter().take(fixed).map(|&arg| f.ty(m, arg)).eq(function.params.iter().copied())
    };
    let Some((passed, _)) = split.filter(|(passed, rest)| fits(passed) && rest.iter().all(|&zero| m.is_zero(zero)))
    else {
        fail!(place, "a statepoint needs the arguments that its callee takes, and then two zeros");
    };

    let mut attrs = m[site.signature.function].clone();
    attrs.strings.insert(0, (m.name(b"statepoint-id"), m.name(id.to_string().as_bytes())));
    let params = (HEADER..HEADER + passed.len()).map(|position| site.signature.param(position)).collect();
    let mut signature =
        SignatureData { conv: site.signature.conv, function: m.attrs(&attrs), params, ..SignatureData::new(ty) };
    let mut operands = passed.to_vec();
    for (tag, positions) in site.bundles() {
        let is_kept = |&value: &Value| m[tag] != *b"gc-live" || !m.types.is_non_integral(f.ty(m, value));
        let first = operands.len();
        operands.extend(positions.map(|position| f.arg(statepoint, position)).filter(is_kept));
        signature.bundles.push((tag, (operands.len() - first) as u32));
    }
    if flags & IS_TRANSITION != 0 {
        signature.bundles.push((m.name(b"gc-transition"), 0));
    }
    operands.push(args[2]);
    let data = InstData::new(f[statepoint].op, function.result).with_signature(m.signature(&signature));
    f.rewrite(statepoint, data, &operands);
    Ok(())
}
