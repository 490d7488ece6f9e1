; Terminators, dominance and phis.

;--- use_before_definition
define i32 @f(i1 %c, i32 %i) {
  %a = add i32 %b, 1 ; error: may not have run
  %b = add i32 %i, 1 ; note: must dominate
  ret i32 %a
}

;--- uses_itself
define i32 @f(i1 %c, i32 %i) {
  %a = add i32 %a, 1 ; error: may not have run ; note: must dominate
  ret i32 %a
}

;--- defined_on_one_arm
define i32 @f(i1 %c, i32 %i) {
  br i1 %c, label %arm, label %join
arm:
  %a = add i32 %i, 1 ; note: must dominate
  br label %join
join:
  ret i32 %a ; error: may not have run
}

;--- defined_in_dead_code
define i32 @f(i1 %c, i32 %i) {
  br label %end
dead:
  %a = add i32 %i, 1 ; note: must dominate
  br label %end
end:
  ret i32 %a ; error: may not have run
}

;--- defined_later_in_loop
define i32 @f(i1 %c, i32 %i) {
  br label %loop
loop:
  %a = add i32 %b, 1 ; error: may not have run
  br label %latch
latch:
  %b = add i32 %i, 1 ; note: must dominate
  br label %loop
}

;--- branch_to_entry
define i32 @f(i1 %c, i32 %i) {
entry:
  br label %entry ; error: entry block
}

;--- branch_on_integer
define i32 @f(i1 %c, i32 %i) {
  br i32 %i, label %a, label %a ; error: `i1`
a:
  ret i32 0
}

;--- repeated_case
define i32 @f(i1 %c, i32 %i) {
  switch i32 %i, label %a [ i32 1, label %a  i32 1, label %a ] ; error: the same value
a:
  ret i32 0
}

;--- case_type
define i32 @f(i1 %c, i32 %i) {
  switch i32 %i, label %a [ i8 1, label %a ] ; error: i32
a:
  ret i32 0
}

;--- phi_after_instruction
define i32 @f(i1 %c, i32 %i) {
entry:
  br label %a
a:
  %x = add i32 %i, 1
  %p = phi i32 [ 0, %entry ] ; error: must come before
  ret i32 %p
}

;--- phi_misses_predecessor
define i32 @f(i1 %c, i32 %i) {
entry:
  br i1 %c, label %arm, label %join
arm:
  br label %join ; note: none for this one
join:
  %p = phi i32 [ 0, %entry ] ; error: an entry for each predecessor
  ret i32 %p
}

;--- phi_of_stranger
define i32 @f(i1 %c, i32 %i) {
entry:
  br label %join
join:
  %p = phi i32 [ 0, %entry ], [ 1, %join ] ; error: no predecessor
  ret i32 %p
}

;--- phi_disagrees
define i32 @f(i1 %c, i32 %i) {
entry:
  br i1 %c, label %join, label %join
join:
  %p = phi i32 [ 0, %entry ], [ 1, %entry ] ; error: different values
  ret i32 %p
}

;--- phi_from_wrong_arm
define i32 @f(i1 %c, i32 %i) {
entry:
  br i1 %c, label %arm, label %join
arm:
  %a = add i32 %i, 1 ; note: must dominate
  br label %join
join:
  %p = phi i32 [ %a, %entry ], [ %a, %arm ] ; error: may not have run
  ret i32 %p
}
