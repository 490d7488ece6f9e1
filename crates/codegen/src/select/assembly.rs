//! Inline assembly that has no instructions. Programs use it to hide values and memory from the optimizer.
//!
//! Such a statement changes nothing, so each output is the input that is tied to it, and its clobbers are idle.

use super::*;

pub fn empty_statement(s: &mut Selector, inst: Inst, asm: &InlineAsm) {
    let is_blank = |line: &[u8]| {
        let line = line.trim_ascii();
        let is_one_comment =
            line.starts_with(b"/*") && line.windows(2).position(|pair| pair == b"*/") == Some(line.len() - 2);
        line.is_empty() || line.starts_with(b"#") || is_one_comment
    };
    if !asm.text.split(|&byte| byte == b'\n').all(is_blank) {
        return s.refuse("inline assembly is not supported, unless it is empty");
    }
    let constraints = asm.constraints.split(|&byte| byte == b',').filter(|text| !matches!(text, [] | [b'~', ..]));
    let mut arguments = s.f.call_site(s.m, inst).args();
    // For each output, the pointer that it is stored through, and the input that is tied to it.
    let mut outputs = Vec::<(Option<Value>, Option<Value>)>::new();
    for constraint in constraints {
        if constraint.contains(&b'{') {
            return s.refuse("inline assembly with an operand in a named register is not supported");
        }
        if let Some(rest) = constraint.strip_prefix(b"=") {
            outputs.push((if rest.starts_with(b"*") { arguments.next() } else { None }, None));
            continue;
        }
        let digits = constraint.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let tie = str::from_utf8(&constraint[..digits]).ok().and_then(|number| number.parse::<usize>().ok());
        let input = arguments.next();
        if let Some(output) = tie.and_then(|position| outputs.get_mut(position)) {
            output.1 = input;
        }
    }
    if arguments.next().is_some() {
        return s.refuse("inline assembly with an operand wider than a register is not supported");
    }
    define_outputs(s, inst, &outputs);
}

fn define_outputs(s: &mut Selector, inst: Inst, outputs: &[(Option<Value>, Option<Value>)]) {
    let mut types = call::fields(s.m, &s.f[inst].ty).iter();
    let mut homes = Vec::new();
    for &(pointer, input) in outputs {
        if let Some(pointer) = pointer {
            if let Some(input) = input {
                let address = memory::accessed(s, pointer);
                memory::write(s, address, input);
            }
        } else if let Some(&ty) = types.next() {
            homes.push(output(s, ty, input.unwrap_or_else(|| s.m.zero(ty))));
        }
    }
    if types.next().is_some() {
        return s.refuse("inline assembly with an operand wider than a register is not supported");
    }
    call::define_results(s, inst, &homes);
}

fn output(s: &mut Selector, ty: Type, input: Value) -> Home {
    if s.ty(input) == ty && ty != Type::X86_FP80 {
        return Home::Reg(s.reg(input));
    }
    let staged = Address::slot(s.temporary(16));
    memory::write(s, staged, input);
    memory::read(s, ty, staged)
}
