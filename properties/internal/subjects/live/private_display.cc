#include "properties/internal/subjects/live/private_display.h"

#include <poll.h>
#include <sys/random.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "absl/strings/str_split.h"
#include "model/base/cat.h"
#include "model/base/text.h"

namespace gridcheck {
namespace {

// One entry of an Xauthority file, for any address and display. Each field follows its length.
std::string NewXAuthority() {
  using namespace std::string_literals;  // NOLINT(google-build-using-namespace)
  std::string cookie(16, '\0');
  getentropy(cookie.data(), cookie.size());
  return "\xFF\xFF\0\0\0\0\0\x12MIT-MAGIC-COOKIE-1\0\x10"s + cookie;
}

}  // namespace

absl::StatusOr<std::string> MakePrivateFolder() {
  std::error_code ignored;
  std::string path = std::filesystem::temp_directory_path(ignored) / "gridcheck-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) {
    return absl::ErrnoToStatus(errno, "cannot make a temporary folder");
  }
  return std::filesystem::absolute(path, ignored).string();
}

std::vector<std::string> PrivateEnvironment(const std::string& home) {
  std::vector<std::string> environment = {"LC_ALL=C.UTF-8", "SHELL=/bin/sh", "TERM=xterm-256color",
                                          "NO_AT_BRIDGE=1"};
  for (const char* name : {"HOME", "TMPDIR", "XDG_RUNTIME_DIR", "SCREENDIR", "TMUX_TMPDIR"}) {
    environment.push_back(Cat(name, "=", home));
  }
  for (const char* name : {"PATH", "LD_LIBRARY_PATH"}) {
    if (const char* value = std::getenv(name)) environment.push_back(Cat(name, "=", value));
  }
  return environment;
}

absl::Status AwaitStart(const std::string& name, KeptProgram& program,
                        absl::FunctionRef<bool()> ready) {
  constexpr int kMostSeconds = 30;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(kMostSeconds);
  while (!ready()) {
    // A program that ends well may have left a server behind, which is still to come.
    const std::optional<KeptProgram::Ending>& ending = program.AwaitEnd(0);
    const bool late = std::chrono::steady_clock::now() > deadline;
    if (ending && (ending->failed || late)) {
      std::string message = Cat(Printable(name), " did not start: it ", ending->how);
      for (const absl::string_view line :
           absl::StrSplit(ending->output, absl::ByAnyChar("\r\n"), absl::SkipWhitespace())) {
        message += Cat("\n  ", Printable(std::string(line)));
      }
      return absl::UnavailableError(message);
    }
    if (late) {
      return absl::UnavailableError(
          Cat(Printable(name), " did not start within ", kMostSeconds, " seconds"));
    }
    poll(nullptr, 0, 3);
  }
  return absl::OkStatus();
}

absl::StatusOr<PrivateDisplay> PrivateDisplay::Start(TerminalLaunch::Display kind) {
  using enum TerminalLaunch::Display;
  PrivateDisplay display;
  if (kind != kX11 && kind != kWayland) return display;

  ASSIGN_OR_RETURN(const std::string home, MakePrivateFolder());
  std::ofstream(home + "/authority") << NewXAuthority();
  ASSIGN_OR_RETURN(display.x_server,
                   KeptProgram::Start({{"sh", "-c",
                                        "exec Xvfb -displayfd 3 -auth authority -nolisten tcp "
                                        "-noreset -screen 0 1920x1200x24 3>number"},
                                       PrivateEnvironment(home),
                                       home,
                                       home}));
  std::string number;
  RETURN_IF_ERROR(AwaitStart("the display server Xvfb", *display.x_server, [&] {
    std::ifstream file(home + "/number");
    return std::getline(file, number) && !file.eof();
  }));
  // The terminals share a cache, since each would compile its shaders again.
  display.environment = {"DISPLAY=:" + number, Cat("XAUTHORITY=", home, "/authority"),
                         Cat("XDG_CACHE_HOME=", home, "/cache")};
  if (kind == kX11) return display;

  // Weston's headless backend has no seat, without which terminals will not start.
  ProgramPlan weston = {{"weston", "--backend=x11-backend.so", "--use-pixman", "--no-config",
                         "--socket=wayland", "--idle-time=0"},
                        PrivateEnvironment(home),
                        home};
  weston.environment.insert(weston.environment.end(), display.environment.begin(),
                            display.environment.end());
  ASSIGN_OR_RETURN(display.compositor, KeptProgram::Start(weston));
  const std::string socket = home + "/wayland";
  RETURN_IF_ERROR(AwaitStart("the compositor weston", *display.compositor,
                             [&] { return access(socket.c_str(), F_OK) == 0; }));
  display.environment[0] = "COMPOSITOR_DISPLAY=:" + number;
  display.environment.push_back("WAYLAND_DISPLAY=" + socket);
  return display;
}

}  // namespace gridcheck
