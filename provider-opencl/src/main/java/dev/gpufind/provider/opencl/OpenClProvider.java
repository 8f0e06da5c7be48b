package dev.gpufind.provider.opencl;

import dev.gpufind.api.Component;
import dev.gpufind.api.Platform;
import dev.gpufind.spi.Layout;
import dev.gpufind.spi.Part;
import dev.gpufind.spi.Place;
import dev.gpufind.spi.Toolkit;
import dev.gpufind.spi.ToolkitProvider;
import java.util.List;

/** Describes the toolkit {@code opencl}. */
public final class OpenClProvider implements ToolkitProvider {
  static final String OCL_ICD = "ocl-icd";

  static final Part LOADER =
      Part.library("loader")
          .named("OpenCL")
          .header("CL/cl.h", "OpenCL/cl.h")
          .madeBy(OCL_ICD, "OCL Icd free software")
          .madeBy("Khronos", "Khronos OpenCL ICD Loader");

  /** Called by {@link java.util.ServiceLoader}. */
  public OpenClProvider() {}

  @Override
  public List<String> ids(Platform target) {
    return List.of("opencl");
  }

  @Override
  public List<Toolkit> toolkits(Platform target) {
    Toolkit.Builder opencl =
        Toolkit.named("opencl", "OpenCL").pinnedBy("OPENCL_ROOT", "OpenCL_ROOT");
    for (String variable :
        List.of(
            "OPENCL_ROOT",
            "OCL_ROOT",
            "AMDAPPSDKROOT",
            "CUDA_PATH",
            "INTELOCLSDKROOT",
            "NVSDKCOMPUTE_ROOT",
            "ATISTREAMSDKROOT")) {
      opencl.lookIn(Place.sharedVariable(variable));
    }
    opencl.lookIn(Place.environments(), Place.searchPaths());
    for (String folder : frameworks(target)) {
      opencl.lookIn(Place.folder(folder));
    }
    opencl.lookIn(Place.system());
    for (String folder : sdks(target)) {
      opencl.lookIn(Place.folder(folder));
    }
    OpenClRules rules = new OpenClRules();
    return List.of(
        opencl
            .lookIn(Place.loneDlls())
            .layouts(
                Layout.anywhere()
                    .spanning("targets/*-linux")
                    .includes("OpenCL/common/inc", "inc", "include/x86_64", "include/x64", ".")
                    .libraries("lib/x86_64", "lib/x86_64/sdk", "lib/x64", "lib/x86", "lib/Win32")
                    .libraries("OpenCL/common/lib/x64", "OpenCL/common/lib/Win32", ".")
                    .nested("opencl", "core"))
            .headers("CL/cl.h", "OpenCL/cl.h")
            .runtime(LOADER)
            .offer(
                Part.supplied("icd:", Component.Kind.LIBRARY)
                    .ifMissing(
                        "Install that OpenCL driver; gpu-find doctor opencl shows the known ones."))
            .version(new HeaderLevel())
            .exports("OPENCL_ROOT")
            .vendorNeutral()
            .rules(rules)
            .build());
  }

  /** The system's framework has lost its headers to the SDKs. */
  private static List<String> frameworks(Platform target) {
    String inSdk = "/SDKs/MacOSX.sdk/System/Library/Frameworks";
    return !target.isMacos()
        ? List.of()
        : List.of(
            "/System/Library/Frameworks",
            "/Library/Developer/CommandLineTools" + inSdk,
            "/Applications/Xcode.app/Contents/Developer/Platforms/MacOSX.platform/Developer"
                + inSdk);
  }

  private static List<String> sdks(Platform target) {
    return target.isWindows()
        ? List.of(
            "%ProgramFiles%/OpenCLHeaders",
            "%ProgramFiles%/OpenCL-ICD-Loader",
            "%ProgramFiles%/AMD APP",
            "%ProgramFiles%/NVIDIA GPU Computing Toolkit/CUDA/v*",
            "%ProgramFiles%/AMD/ROCm/*")
        : List.of(
            "/usr/local/cuda",
            "/opt/cuda",
            "/opt/intel/opencl",
            "/opt/rocm/opencl",
            "/opt/rocm",
            "/opt/rocm/core",
            "/opt/rocm/core-*",
            "/opt/rocm-*");
  }
}
