; opt: -O2
; Each way into `join` decides the way out, so each gets its own call. LLVM takes that for `inalloca`, and gets the
; calls of a setup as one.
target triple = "i686-unknown-linux-gnu"

declare i1 @fill(ptr)
declare void @yes(i32)
declare void @no()
declare i32 @take_inalloca(ptr inalloca(i32))
declare i32 @take_preallocated(ptr preallocated(i32))

define void @inalloca(i1 %c) {
entry:
  %saved = call ptr @llvm.stacksave.p0()
  %a = alloca inalloca i32
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %a
  br label %join
right:
  %d = call i1 @fill(ptr %a)
  br label %join
join:
  %p = phi i1 [ true, %left ], [ %d, %right ]
  %r = call i32 @take_inalloca(ptr inalloca(i32) %a)
  call void @llvm.stackrestore.p0(ptr %saved)
  br i1 %p, label %yes, label %no
yes:
  call void @yes(i32 %r)
  ret void
no:
  call void @no()
  ret void
}

define void @preallocated(i1 %c) {
entry:
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  br i1 %c, label %left, label %right
left:
  store i32 1, ptr %a
  br label %join
right:
  %d = call i1 @fill(ptr %a)
  br label %join
join:
  %p = phi i1 [ true, %left ], [ %d, %right ]
  %r = call i32 @take_preallocated(ptr preallocated(i32) %a) [ "preallocated"(token %setup) ]
  br i1 %p, label %yes, label %no
yes:
  call void @yes(i32 %r)
  ret void
no:
  call void @no()
  ret void
}
