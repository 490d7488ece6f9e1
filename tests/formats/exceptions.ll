; Landing pads, funclets, and arguments that are built in place.
target datalayout = "e-m:x-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

@kind = external constant ptr

declare i32 @__gxx_personality_v0(...)
declare i32 @__CxxFrameHandler3(...)
declare x86_stdcallcc i32 @throws(i32)
declare void @packed(ptr inalloca(<{ i32, i8 }>))
declare void @slotted(ptr preallocated(i64))
declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)

define i32 @pads() personality ptr @__gxx_personality_v0 {
  %result = invoke x86_stdcallcc noundef i32 @throws(i32 1) cold to label %done unwind label %pad
done:
  ret i32 %result
pad:
  %exception = landingpad { ptr, i32 } cleanup catch ptr @kind catch ptr null filter [1 x ptr] [ptr @kind] filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %exception
}

define void @funclets(ptr %object) personality ptr @__CxxFrameHandler3 {
  invoke x86_stdcallcc i32 @throws(i32 1) to label %done unwind label %first
first:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %typed, label %any] unwind label %outer
typed:
  %catch = catchpad within %switch [ptr @kind, i32 0, ptr %object]
  call x86_stdcallcc i32 @throws(i32 2) [ "funclet"(token %catch) ]
  catchret from %catch to label %done
any:
  %all = catchpad within %switch [ptr null, i32 64, ptr null]
  unreachable
outer:
  %rest = catchswitch within none [label %last] unwind to caller
last:
  %final = catchpad within %rest [ptr null, i32 64, ptr null]
  invoke x86_stdcallcc i32 @throws(i32 3) [ "funclet"(token %final) ] to label %leave unwind label %nested
leave:
  catchret from %final to label %done
nested:
  %inner = cleanuppad within %final [i32 1]
  cleanupret from %inner unwind to caller
done:
  ret void
}

define void @areas() {
  %setup = call token @llvm.call.preallocated.setup(i32 1)
  %slot = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(i64)
  call void @slotted(ptr preallocated(i64) %slot) [ "preallocated"(token %setup) ]
  %area = alloca inalloca <{ i32, i8 }>, align 4
  call void @packed(ptr inalloca(<{ i32, i8 }>) %area)
  ret void
}
