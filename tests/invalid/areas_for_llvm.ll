; command: opt -O0
target triple = "i686-unknown-linux-gnu"

declare i32 @personality(...)
declare void @take(ptr preallocated(i32))

define void @f(i1 %c) personality ptr @personality {
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %a = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i32)
  br i1 %c, label %guarded, label %bare
guarded:
  invoke void @take(ptr preallocated(i32) %a) [ "preallocated"(token %setup) ] to label %done unwind label %pad ; note: same setup
bare:
  call void @take(ptr preallocated(i32) %a) [ "preallocated"(token %setup) ] ; error: cannot be printed as one
  br label %done
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  br label %done
done:
  ret void
}
