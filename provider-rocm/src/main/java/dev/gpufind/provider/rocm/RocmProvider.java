package dev.gpufind.provider.rocm;

import dev.gpufind.api.Device;
import dev.gpufind.api.Platform;
import dev.gpufind.spi.Layout;
import dev.gpufind.spi.Machine;
import dev.gpufind.spi.Part;
import dev.gpufind.spi.Place;
import dev.gpufind.spi.Toolkit;
import dev.gpufind.spi.ToolkitProvider;
import dev.gpufind.spi.VersionSource;
import java.util.List;

/** Describes the toolkits {@code rocm} and {@code hsa}. */
public final class RocmProvider implements ToolkitProvider {
  /** Before 5.2 each package had a prefix of its own below the root. */
  private static final String[] COMPONENT_FOLDERS =
      "hip hsa hipblas hipfft hiprand hipsolver hipsparse miopen rccl rocblas rocfft rocrand rocsolver rocsparse rocm_smi roctracer"
          .split(" ", -1);

  /** Called by {@link java.util.ServiceLoader}. */
  public RocmProvider() {}

  @Override
  public List<String> ids(Platform target) {
    return List.of("rocm", "hsa");
  }

  @Override
  public List<Toolkit> toolkits(Platform target) {
    return List.of(rocm(target), hsa(target));
  }

  @Override
  public List<Device> devices(Machine machine) {
    return AmdGpus.of(machine);
  }

  private static Toolkit rocm(Platform target) {
    Toolkit.Builder rocm =
        Toolkit.named("rocm", "ROCm's HIP")
            .pinnedBy("USE_ROCM")
            .lookIn(
                Place.option("ROCM_PATH"),
                Place.variable("ROCM_PATH"),
                Place.variable("ROCM_HOME"),
                Place.variable("HIP_PATH"))
            .headers("hip/hip_runtime.h")
            // Releases before 3.7 call the runtime hip_hcc.
            .runtime(
                Part.library("hip")
                    .header("hip/hip_runtime.h")
                    .named("amdhip64", "hip_hcc")
                    .version(RocmVersion.HIP_MACROS))
            .offer(
                Part.program("hipcc"),
                Part.library("hsa-runtime64").header("hsa/hsa.h", "hsa.h"),
                Part.library("hiprtc").header("hip/hiprtc.h").version(RocmVersion.HIP_MACROS),
                Part.library("amd_comgr").header("amd_comgr/amd_comgr.h", "amd_comgr.h"),
                math("hipblas", "hipblasVersion"),
                math("hipblaslt", "HIPBLASLT_VERSION"),
                math("hipfft", "hipfftVersion"),
                random("hiprand", "HIPRAND_VERSION"),
                math("hipsolver", "hipsolverVersion", "internal/hipsolver-version.h"),
                math("hipsparse", "hipsparseVersion"),
                library("rocblas")
                    .version(
                        macros("rocblas/internal/rocblas-version.h", "ROCBLAS_VERSION"),
                        // Before 5.2, and before 3.8.
                        macros("internal/rocblas-version.h", "ROCBLAS_VERSION"),
                        macros("rocblas-version.h", "ROCBLAS_VERSION")),
                math("rocfft", "rocfft_version"),
                random("rocrand", "ROCRAND_VERSION"),
                math("rocsolver", "ROCSOLVER_VERSION"),
                math("rocsparse", "ROCSPARSE_VERSION"),
                Part.library("miopen")
                    .named("MIOpen")
                    .header("miopen/miopen.h")
                    .version(macros("miopen/version.h", "MIOPEN_VERSION")),
                library("rccl").version(macros("rccl/rccl.h", "NCCL"), macros("rccl.h", "NCCL")),
                Part.library("roctx64").header("roctracer/roctx.h", "roctx.h"),
                Part.library("amd_smi").header("amd_smi/amdsmi.h"),
                Part.library("rocm_smi64").header("rocm_smi/rocm_smi.h"))
            .version(new RocmVersion("hip"))
            .exports("ROCM_PATH", "HIP_PATH");
    return finish(rocm, target);
  }

  private static Toolkit hsa(Platform target) {
    Toolkit.Builder hsa =
        Toolkit.named("hsa", "ROCm's HSA runtime")
            .pinnedBy("ROC_DIR", "ROCR_DIR")
            .lookIn(
                Place.option("ROCM_PATH"),
                Place.sharedVariable("ROCM_PATH"),
                Place.variable("HSA_PATH"))
            .layouts(
                Layout.anywhere()
                    .includes("include/hsa", "hsa/include", "hsa/include/hsa", "hsa", ".")
                    .libraries("."))
            .headers("hsa.h")
            .runtime(Part.library("hsa-runtime64").header("hsa/hsa.h"))
            .offer(
                Part.library("hsakmt")
                    .header("hsakmt/hsakmt.h", "hsakmt.h")
                    .apart(Place.option("ROCT_DIR")))
            .version(new RocmVersion("hsa-runtime64"))
            .exports("HSA_PATH");
    return finish(hsa, target);
  }

  private static Toolkit finish(Toolkit.Builder toolkit, Platform target) {
    toolkit.lookIn(Place.environments(), Place.besideProgram("hipcc"), Place.searchPaths());
    if (target.isWindows()) {
      toolkit.lookIn(Place.folder("%ProgramFiles%/AMD/ROCm/*"));
    }
    return toolkit
        .lookIn(
            Place.folder("/opt/rocm"),
            Place.folder("/opt/rocm/core"),
            Place.folder("/opt/rocm/core-*"),
            Place.folder("/opt/rocm-*"))
        .lookIn(Place.system(), Place.wheels(), Place.loneDlls())
        .layouts(
            Layout.anywhere().nested("core", "core-*", "hip"),
            Layout.at("rocm*").spanning(COMPONENT_FOLDERS),
            Layout.anywhere().where(".info").spanning(COMPONENT_FOLDERS),
            Layout.anywhere().where("hip/lib").where("hsa/lib").spanning(COMPONENT_FOLDERS),
            Layout.wheel("_rocm_sdk_devel*"),
            Layout.wheel("_rocm_sdk_core*").spanning("../_rocm_sdk_libraries*"))
        .rules(new RocmRules())
        .build();
  }

  /** A library whose headers have had a folder of its name since 5.2, and none before. */
  private static Part library(String name) {
    return Part.library(name).header(name + "/" + name + ".h", name + ".h");
  }

  private static Part math(String name, String macro) {
    return math(name, macro, name + "-version.h");
  }

  private static Part math(String name, String macro, String header) {
    return library(name).version(macros(name + "/" + header, macro), macros(header, macro));
  }

  private static Part random(String name, String macro) {
    return library(name)
        .version(
            VersionSource.packedMacro(name + "/" + name + "_version.h", macro, 100_000, 100, 1));
  }

  /** The macros end in Major, _major or _MAJOR, in the style of their beginning. */
  private static VersionSource macros(String header, String prefix) {
    if (prefix.endsWith("Version")) {
      return VersionSource.macros(header, prefix + "Major", prefix + "Minor", prefix + "Patch");
    }
    return prefix.endsWith("version")
        ? VersionSource.macros(header, prefix + "_major", prefix + "_minor", prefix + "_patch")
        : VersionSource.macros(header, prefix + "_MAJOR", prefix + "_MINOR", prefix + "_PATCH");
  }
}
