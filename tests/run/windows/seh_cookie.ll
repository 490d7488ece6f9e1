; `_except_handler4` finds its table and its frame only through the cookie, which the runtime checks.
; targets: i686-windows
@text = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
declare dllimport x86_stdcallcc void @RaiseException(i32, i32, i32, ptr)
declare i32 @_except_handler4(...)

define internal i32 @filter() {
  %frame = call ptr @llvm.frameaddress.p0(i32 1)
  %parent = call ptr @llvm.eh.recoverfp(ptr @main, ptr %frame)
  %local = call ptr @llvm.localrecover(ptr @main, ptr %parent, i32 0)
  %value = load i32, ptr %local
  call i32 (ptr, ...) @printf(ptr @text, i32 %value)
  ret i32 1
}

define i32 @main() sspreq personality ptr @_except_handler4 {
  %local = alloca i32, align 32
  call void (...) @llvm.localescape(ptr %local)
  store i32 1, ptr %local
  invoke x86_stdcallcc void @RaiseException(i32 7, i32 0, i32 0, ptr null) to label %done unwind label %finally
finally:
  %cleanup = cleanuppad within none []
  call i32 (ptr, ...) @printf(ptr @text, i32 2) [ "funclet"(token %cleanup) ]
  cleanupret from %cleanup unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %except] unwind to caller
except:
  %catch = catchpad within %switch [ptr @filter]
  catchret from %catch to label %caught
caught:
  call i32 (ptr, ...) @printf(ptr @text, i32 3)
  br label %done
done:
  ret i32 0
}
