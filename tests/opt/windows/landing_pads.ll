; opt: --passes landing-pads,sroa,cleanup
; Two pads share a cleanup and its tests, and so do their funclets.
target triple = "x86_64-pc-windows-msvc"

@"??_R0D@8" = external global ptr
@"??_R0H@8" = external global ptr
@catch.char = private constant { i32, ptr } { i32 0, ptr @"??_R0D@8" }
@catch.int = private constant { i32, ptr } { i32 0, ptr @"??_R0H@8" }

declare void @throw_kind(i32)
declare void @note(i32, i32) nounwind
declare i32 @__CxxFrameHandler3(...)
declare i32 @llvm.eh.typeid.for.p0(ptr)
declare void @landfall.eh.begincatch(ptr, ptr) nounwind
declare void @landfall.eh.endcatch() nounwind

define i32 @attempt(i32 %first, i32 %second) personality ptr @__CxxFrameHandler3 {
entry:
  %char = alloca i8
  %int = alloca i32
  invoke void @throw_kind(i32 %first) to label %between unwind label %inner
inner:
  %a = landingpad { ptr, i32 } cleanup catch ptr @catch.char catch ptr @catch.int catch ptr null
  %a.exception = extractvalue { ptr, i32 } %a, 0
  %a.selector = extractvalue { ptr, i32 } %a, 1
  %char.id = call i32 @llvm.eh.typeid.for.p0(ptr @catch.char)
  %is.char = icmp eq i32 %a.selector, %char.id
  br i1 %is.char, label %on.char, label %cleanup
on.char:
  call void @landfall.eh.begincatch(ptr %a.exception, ptr %char)
  %byte = load i8, ptr %char
  %code = zext i8 %byte to i32
  call void @note(i32 0, i32 %code)
  call void @landfall.eh.endcatch()
  br label %between
between:
  %score = phi i32 [ 0, %entry ], [ %code, %on.char ]
  invoke void @throw_kind(i32 %second) to label %quiet unwind label %outer
outer:
  %b = landingpad { ptr, i32 } cleanup catch ptr @catch.int catch ptr null
  %b.exception = extractvalue { ptr, i32 } %b, 0
  %b.selector = extractvalue { ptr, i32 } %b, 1
  br label %cleanup
cleanup:
  %exception = phi ptr [ %a.exception, %inner ], [ %b.exception, %outer ]
  %selector = phi i32 [ %a.selector, %inner ], [ %b.selector, %outer ]
  %so.far = phi i32 [ -1, %inner ], [ %score, %outer ]
  call void @note(i32 1, i32 %so.far)
  %int.id = call i32 @llvm.eh.typeid.for.p0(ptr @catch.int)
  %is.int = icmp eq i32 %selector, %int.id
  br i1 %is.int, label %on.int, label %on.any
on.int:
  call void @landfall.eh.begincatch(ptr %exception, ptr %int)
  %thrown = load i32, ptr %int
  call void @note(i32 2, i32 %thrown)
  %sum = add i32 %so.far, %thrown
  call void @landfall.eh.endcatch()
  br label %done
on.any:
  call void @landfall.eh.begincatch(ptr %exception, ptr null)
  call void @note(i32 3, i32 %so.far)
  call void @landfall.eh.endcatch()
  br label %done
quiet:
  call void @note(i32 1, i32 %score)
  br label %done
done:
  %result = phi i32 [ %sum, %on.int ], [ 1000, %on.any ], [ %score, %quiet ]
  ret i32 %result
}
