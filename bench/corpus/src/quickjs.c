/* Runs bench.js, and prints its value. */
#include "common.h"
#include "quickjs.h"

static const char script[] = {
#embed "bench.js" suffix(, 0)
};

int main(void) {
  JSRuntime *runtime = JS_NewRuntime();
  JSContext *context = JS_NewContext(runtime);
  JSValue value = JS_Eval(context, script, sizeof script - 1, "bench.js", JS_EVAL_TYPE_GLOBAL);
  int failed = JS_IsException(value);
  if (failed) value = JS_GetException(context);
  const char *text = JS_ToCString(context, value);
  puts(text);
  JS_FreeCString(context, text);
  JS_FreeValue(context, value);
  JS_FreeContext(context);
  JS_FreeRuntime(runtime);
  return failed;
}
