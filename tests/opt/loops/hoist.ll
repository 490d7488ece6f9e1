; opt: --passes licm --remarks
target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128-ni:1"
declare i1 @may_leave(i32) memory(inaccessiblemem: readwrite)
declare i1 @keep(ptr addrspace(1)) memory(inaccessiblemem: readwrite)
declare i1 @anything(i32)

; The load above the exit keeps its facts, the one below stays, and the speculated one loses them.
define void @around_an_exit(ptr %p, ptr %q, ptr align 4 dereferenceable(4) %safe) {
entry:
  br label %loop
loop:
  %above = load i32, ptr %p, !noundef !0
  call i1 @may_leave(i32 %above)
  %below = load i32, ptr %q
  %guessed = load i32, ptr %safe, !noundef !0
  %sum = add i32 %below, %guessed
  %more = call i1 @may_leave(i32 %sum)
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @overwritten(ptr %p) {
entry:
  br label %loop
loop:
  %v = load i32, ptr %p
  %more = call i1 @anything(i32 %v)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A loop that may never end is an exit too.
define void @after_a_cycle(ptr %p, i1 %spin) {
entry:
  br label %loop
loop:
  br label %inner
inner:
  br i1 %spin, label %inner, label %latch
latch:
  %v = load i32, ptr %p
  %more = call i1 @may_leave(i32 %v)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The word may not hold a reference unless the load was going to run.
define void @reference(ptr align 8 dereferenceable(8) %slot) {
entry:
  br label %loop
loop:
  call i1 @may_leave(i32 0)
  %r = load ptr addrspace(1), ptr %slot
  %more = call i1 @keep(ptr addrspace(1) %r)
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The object is built in the loop, so its first load must see the store.
define void @built_in_loop(ptr %p) {
entry:
  br label %loop
loop:
  store i32 1, ptr %p, !invariant.group !0
  %v = load i32, ptr %p, !invariant.group !0
  %more = call i1 @anything(i32 %v)
  br i1 %more, label %loop, label %done
done:
  ret void
}

!0 = !{}
