; opt: --passes licm
declare void @may_leave() memory(inaccessiblemem: readwrite)
declare void @may_throw() willreturn memory(inaccessiblemem: readwrite)
declare i32 @__gxx_personality_v0(...)

define void @stored_once(ptr %total, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = load i32, ptr %total
  %new = add i32 %old, %i
  store i32 %new, ptr %total
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Whoever takes over after the call must see the store.
define void @stored_before_exit(ptr noalias %total, i1 %more) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %total
  %new = add i32 %old, 1
  store i32 %new, ptr %total
  call void @may_leave()
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A store that might not have run would race with another thread.
define void @stored_sometimes(ptr %total, i32 %n) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %total
  %small = icmp ult i32 %old, %n
  br i1 %small, label %body, label %done
body:
  %new = add i32 %old, 1
  store i32 %new, ptr %total
  br label %loop
done:
  ret void
}

; The call can only return or unwind, and a new cleanup stores for the latter.
define void @stored_on_unwinding(ptr noalias %total, i1 %more) {
entry:
  br label %loop
loop:
  %old = load i32, ptr %total
  %new = add i32 %old, 1
  store i32 %new, ptr %total
  call void @may_throw()
  br i1 %more, label %loop, label %done
done:
  ret void
}
