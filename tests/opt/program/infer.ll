; opt: --passes infer

@global = global ptr null

define i32 @reads(ptr %p) {
  %v = load i32, ptr %p
  ret i32 %v
}

define ptr @keeps_one_and_returns_the_other(ptr %kept, ptr %returned) {
  store ptr %kept, ptr @global
  %v = call i32 @reads(ptr %returned)
  ret ptr %returned
}

define void @may_spin(i1 %c) {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %done
done:
  ret void
}

define linkonce_odr i32 @another_copy_may_run(ptr %p) {
  ret i32 0
}
