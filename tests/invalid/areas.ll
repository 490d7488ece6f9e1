; Arguments built in place.
target triple = "i686-unknown-linux-gnu"
declare void @take(ptr preallocated(i32))
declare void @take_frame(ptr inalloca(i32))
declare void @work()
declare i32 @personality(...)

;--- crossed_setups
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  %u = call token @llvm.call.preallocated.setup(i32 1) ; note: may still be open
  %b = call ptr @llvm.call.preallocated.arg(token %u, i32 0) preallocated(i32)
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: setups must nest
  call void @take(ptr preallocated(i32) %b) [ "preallocated"(token %u) ]
  ret void
}

;--- crossed_frames
define void @f(i1 %c, i32 %n, ptr %p) {
  %a = alloca inalloca i32
  %b = alloca inalloca i32
  call void @take_frame(ptr inalloca(i32) %a) ; note: ended here
  call void @take_frame(ptr inalloca(i32) %b) ; error: already have been ended
  ret void
}

;--- younger_frame_never_passed
define void @f(i1 %c, i32 %n, ptr %p) {
  %a = alloca inalloca i32
  %b = alloca inalloca i32 ; note: still live
  call void @take_frame(ptr inalloca(i32) %a) ; error: top of the stack
  ret void
}

;--- alloca_inside_setup
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  %buffer = alloca i8, i32 %n ; note: still live
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: top of the stack
  ret void
}

;--- alloca_in_loop_inside_setup
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  br label %test
test:
  br i1 %c, label %body, label %done
body:
  %buffer = alloca i8, i32 4 ; note: still live
  br label %test
done:
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: top of the stack
  ret void
}

;--- alloca_under_inner_save
define void @f(i1 %c, i32 %n, ptr %p) {
  %a = alloca inalloca i32
  %buffer = alloca i8, i32 %n ; note: still live
  %sp = call ptr @llvm.stacksave.p0()
  %b = alloca inalloca i32
  call void @take_frame(ptr inalloca(i32) %b)
  call void @llvm.stackrestore.p0(ptr %sp)
  call void @take_frame(ptr inalloca(i32) %a) ; error: top of the stack
  ret void
}

;--- arg_after_call
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; note: ended here
  %late = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32) ; error: already have been ended
  ret void
}

;--- arg_under_inner_setup
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %u = call token @llvm.call.preallocated.setup(i32 1) ; note: may still be open
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32) ; error: while a later setup is open
  call void @llvm.call.preallocated.teardown(token %u)
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ]
  ret void
}

;--- ended_twice_on_one_path
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  br i1 %c, label %early, label %join
early:
  call void @llvm.call.preallocated.teardown(token %t) ; note: ended here
  br label %join
join:
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: already have been ended
  ret void
}

;--- teardown_after_invoke
define void @f() personality ptr @personality {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  invoke void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] to label %done unwind label %pad ; note: ended here
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @llvm.call.preallocated.teardown(token %t) ; error: already have been ended
  resume { ptr, i32 } %e
done:
  ret void
}

;--- call_in_loop
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1) ; note: only once
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  br label %loop
loop:
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: each time round
  br i1 %c, label %loop, label %done
done:
  ret void
}

;--- frame_passed_in_loop
define void @f(i1 %c, i32 %n, ptr %p) {
  %a = alloca inalloca i32 ; note: only once
  br label %loop
loop:
  call void @take_frame(ptr inalloca(i32) %a) ; error: each time round
  br i1 %c, label %loop, label %done
done:
  ret void
}

;--- reached_again
define void @f(i1 %c, i32 %n, ptr %p) {
  br label %loop
loop:
  %t = call token @llvm.call.preallocated.setup(i32 1) ; error: reached again
  br i1 %c, label %loop, label %done ; note: goes round
done:
  call void @llvm.call.preallocated.teardown(token %t)
  ret void
}

;--- never_ended
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1) ; note: may still be open
  ret void ; error: before `ret`
}

;--- left_open_by_handler
define void @f() personality ptr @personality {
  %t = call token @llvm.call.preallocated.setup(i32 1) ; note: may still be open
  invoke void @work() to label %use unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  br label %done
use:
  call void @llvm.call.preallocated.teardown(token %t)
  br label %done
done:
  ret void ; error: before `ret`
}

;--- restore_over_setup
define void @f(i1 %c, i32 %n, ptr %p) {
  %sp = call ptr @llvm.stacksave.p0()
  %t = call token @llvm.call.preallocated.setup(i32 1) ; note: may still be open
  call void @llvm.stackrestore.p0(ptr %sp) ; error: cannot free an open setup
  call void @llvm.call.preallocated.teardown(token %t)
  ret void
}

;--- foreign_pointer
define void @f(i1 %c, i32 %n, ptr %p) {
  %other = alloca i32 ; note: it is this
  %t = call token @llvm.call.preallocated.setup(i32 1)
  call void @take(ptr preallocated(i32) %other) [ "preallocated"(token %t) ] ; error: must be `arg` 0
  ret void
}

;--- foreign_frame
define void @f(i1 %c, i32 %n, ptr %p) {
  %other = alloca i32 ; note: it is this
  call void @take_frame(ptr inalloca(i32) %other) ; error: `alloca inalloca`
  ret void
}

;--- missing_bundle
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  call void @take(ptr preallocated(i32) %a) ; error: needs a "preallocated" bundle
  ret void
}

;--- slot_count
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 2) ; note: the setup
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: another number
  ret void
}

;--- slot_index
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1) ; note: the setup
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 1) preallocated(i32) ; error: no slot 1
  call void @llvm.call.preallocated.teardown(token %t)
  ret void
}

;--- slot_type
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i8) ; note: built here
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: another type
  ret void
}

;--- frame_type
define void @f(i1 %c, i32 %n, ptr %p) {
  %a = alloca inalloca i64 ; note: given this
  call void @take_frame(ptr inalloca(i32) %a) ; error: holds one `i32`
  ret void
}

;--- layouts_differ
define void @f(i1 %c, i32 %n, ptr %p) {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(i32)
  br i1 %c, label %left, label %right
left:
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; note: differs
  ret void
right:
  call void %p(i32 0, ptr preallocated(i32) %a) [ "preallocated"(token %t) ] ; error: alike
  ret void
}

;--- musttail_of_new_frame
define void @f(ptr inalloca(i32) %own) {
  %a = alloca inalloca i32
  musttail call void @take_frame(ptr inalloca(i32) %a) ; error: caller's own
  ret void
}

;--- in_register
declare x86_thiscallcc void @f(ptr preallocated(i32)) ; error: in a register
