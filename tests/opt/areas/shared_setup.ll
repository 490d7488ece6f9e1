; opt: -O0
; Three calls of one setup, which differ in all that they may, are printed as one.
target triple = "i686-unknown-linux-gnu"

declare i32 @personality(...)
declare i32 @get()
declare i32 @first(i32, ptr preallocated(i32))
declare i32 @second(i32, ptr preallocated(i32))
declare i32 @quiet(i32, ptr preallocated(i32)) nounwind

define i32 @f(i32 %which) personality ptr @personality {
entry:
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  switch i32 %which, label %plain [ i32 1, label %one
                                    i32 2, label %two ]
plain:
  %kept = call i32 @get()
  %x = call noundef i32 @quiet(i32 0, ptr preallocated(i32) %a) [ "preallocated"(token %setup) ]
  %sum = add i32 %x, %kept
  ret i32 %sum
one:
  %y = invoke i32 @first(i32 1, ptr preallocated(i32) %a) [ "preallocated"(token %setup) ] to label %join unwind label %pad
two:
  %again = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  %n = call i32 @get()
  %z = invoke i32 @second(i32 %n, ptr preallocated(i32) %again) [ "preallocated"(token %setup) ] to label %join unwind label %pad
join:
  %r = phi i32 [ %y, %one ], [ %n, %two ]
  ret i32 %r
pad:
  %from = phi i32 [ 1, %one ], [ %n, %two ]
  %e = landingpad { ptr, i32 } catch ptr null
  ret i32 %from
}
