//! Inline assembly that has no instructions. Programs use it to hide values and memory from the optimizer.
//!
//! Such a statement changes nothing, so each output is the input that shares its place, and its clobbers are idle. Its
//! other inputs are still computed, and no access to memory crosses it.

use landfall_ir::*;
use landfall_x86::mir::Op as MachineOp;

use super::rewriter::{Operation, Rewriter, Values};
use super::vector;

struct Output<'a> {
    /// Such as `{ax}`.
    register: Option<&'a [u8]>,
    /// What it is stored through and as, unless it is a result.
    pointer: Option<(Value, Type)>,
    input: Option<Value>,
}

pub fn lower(r: &mut Rewriter, operation: &Operation, asm: &InlineAsm) -> Result<()> {
    if !asm.text.split(|&byte| byte == b'\n').all(is_blank) {
        return Err(r.unsupported("inline assembly that is not empty"));
    }
    let (m, ty) = (r.m, operation.ty);
    let outputs = match_operands(r, asm, operation);
    if outputs.iter().any(|output| output.register.is_some() && output.input.is_none()) {
        return Err(r.unsupported("inline assembly that reads a named register"));
    }
    let barrier = Access { ordering: Ordering::SeqCst, scope: SyncScope::SINGLE_THREAD, ..Access::plain(Align::ONE) };
    r.insert(InstData::new(Op::Fence, Type::VOID).with_access(barrier), &[]);

    let mut results = Values::new();
    for Output { pointer, input, .. } in outputs {
        match (pointer, input) {
            (Some((pointer, ty)), Some(input)) => {
                let output = reinterpret(r, input, ty);
                r.store(pointer, output, Align::ONE);
            }
            (Some(_), None) => {}
            (None, _) => {
                let member = m.types.member(ty, results.len() as u64).filter(|_| ty.kind() == TypeKind::Struct);
                let ty = member.unwrap_or(ty);
                results.push(input.map_or(m.zero(ty), |input| reinterpret(r, input, ty)));
            }
        }
    }
    let result = match results[..] {
        [only] => only,
        [] => Value::NONE,
        _ => (0..).zip(results).fold(m.poison(ty), |whole, (index, member)| r.insert_value(whole, member, index)),
    };
    if operation.op.is_terminator() {
        let block = r.block();
        let targets = r.f.successors(block).to_vec();
        r.finish(operation.inst, result);
        r.at = Position::End(block);
        r.jump(targets[0]);
        for &target in targets.iter().filter(|&&target| target != targets[0]) {
            r.f.retain_phi_entries(target, |source| source != block);
        }
    } else {
        r.finish(operation.inst, result);
    }
    Ok(())
}

fn is_blank(line: &[u8]) -> bool {
    match line.trim_ascii() {
        [] | [b'#', ..] => true,
        [b'/', b'*', comment @ .., b'*', b'/'] => !comment.windows(2).any(|pair| pair == b"*/"),
        _ => false,
    }
}

fn match_operands<'a>(r: &mut Rewriter, asm: &'a InlineAsm, operation: &Operation) -> Vec<Output<'a>> {
    let (m, signature) = (r.m, operation.data.signature());
    let (mut outputs, mut arguments) = (Vec::<Output>::new(), operation.args.iter().copied().enumerate());
    for constraint in asm.constraints.split(|&byte| byte == b',') {
        let register = constraint.iter().position(|&byte| byte == b'{').map(|start| &constraint[start..]);
        match constraint {
            [] | [b'~' | b'!', ..] => {}
            [b'=', rest @ ..] => {
                let pointer = if rest.starts_with(b"*") { arguments.next() } else { None };
                let pointer =
                    pointer.and_then(|(index, pointer)| Some((pointer, m[m[signature].param(index)].pointee?)));
                outputs.push(Output { register, pointer, input: None });
            }
            _ => {
                let (_, input) = arguments.next().expect("each input has an argument");
                let digits = constraint.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let tie = str::from_utf8(&constraint[..digits]).ok().and_then(|number| number.parse().ok());
                let shared = || outputs.iter().position(|output| register.is_some() && output.register == register);
                if let Some(output) = tie.or_else(shared).and_then(|position: usize| outputs.get_mut(position)) {
                    output.input = Some(input);
                }
                if !constraint.starts_with(b"*") {
                    keep(r, input);
                }
            }
        }
    }
    outputs
}

/// Makes sure that a value is computed, as a benchmark expects.
fn keep(r: &mut Rewriter, value: Value) {
    let ty = r.ty(value);
    if value.is_constant() || ty == Type::X86_FP80 || ty.is_aggregate() {
        return;
    }
    if r.rules.is_legal_type(ty) {
        vector::effect(r, MachineOp::Keep, Type::VOID, &[value]);
    } else {
        r.parts(value).into_iter().for_each(|part| keep(r, part));
    }
}

/// What a register that was given `value` holds as another type.
fn reinterpret(r: &mut Rewriter, value: Value, ty: Type) -> Value {
    let from = r.ty(value);
    if from == ty {
        return value;
    }
    let (slot, align) = r.slot(if r.m.types.size(from) > r.m.types.size(ty) { from } else { ty });
    r.store(slot, value, align);
    r.load(ty, slot, align)
}
