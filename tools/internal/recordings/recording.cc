#include "tools/internal/recordings/recording.h"

#include <array>

#include "model/base/cat.h"
#include "model/base/text.h"
#include "reports/internal/reports.h"
#include "tools/internal/recordings/formats.h"

namespace gridcheck {
namespace {

struct Wrapping {
  size_t offset;
  std::string_view magic;
  std::string_view name;
  std::string_view command;
};

constexpr std::array<Wrapping, 8> kWrappings = {{
    {0, {"\xFD\x37zXZ\0", 6}, "compressed with xz", "xz -dc"},
    {0, "\x28\xB5\x2F\xFD", "compressed with zstd", "zstd -dc"},
    {0, "\x04\x22\x4D\x18", "compressed with lz4", "lz4 -dc"},
    {4, "1AY&SY", "compressed with bzip2", "bzip2 -dc"},
    {0, "PK\x03\x04", "a zip archive", "unzip -p"},
    {0, "\x1F\x8B\x08", "compressed twice", "gzip -dc"},
    {0, {"\xFF\xFE{\0", 4}, "saved as UTF-16", "iconv -f UTF-16 -t UTF-8"},
    {0, {"\xFE\xFF\0{", 4}, "saved as UTF-16", "iconv -f UTF-16 -t UTF-8"},
}};

// Unpacks gzip, and names the other wrappings.
absl::Status Unwrap(ByteSource& source, const std::string& path) {
  if (source.Peek(3).starts_with("\x1F\x8B\x08")) source.Gunzip();
  const std::string_view start = source.Peek(10);
  for (const auto& [offset, magic, name, command] : kWrappings) {
    if (start.size() < offset || !start.substr(offset).starts_with(magic)) continue;
    if (offset > 0 && !start.starts_with("BZh")) continue;
    return BadInput(source.name(), ": is ", name, "; unpack it with: ", command, " ",
                    path == "-" ? "FILE" : Printable(ShellQuote(path)));
  }
  return absl::OkStatus();
}

void PlayRaw(ByteSource& source, Player& player) {
  constexpr size_t kLongestSizeSequence = 14;
  if (source.Peek().starts_with(kSizeSequenceStart)) {
    player.SetSizeFromOutput(source.Peek(kLongestSizeSequence));
  }
  for (std::string_view block; player.ok() && !(block = source.Peek()).empty();) {
    player.Write(block);
    source.Skip(block.size());
  }
}

std::string_view Recognise(ByteSource& source, Player& player) {
  if (LooksLikeBsdScript(source)) return "script";
  if (LooksLikeTtyrec(source)) return "ttyrec";
  if (LooksLikeAsciicast(source)) return "asciicast";
  if (LooksLikeScript(source)) return "script";
  if (ResemblesAsciicast(source)) {
    player.Warn(source.name() +
                ": read as raw bytes, since it does not start with a valid asciicast header");
  }
  return "raw";
}

struct RecordingFiles {
  std::unique_ptr<ByteSource> data;
  std::unique_ptr<ByteSource> timing;
};

absl::Status OpenFiles(const RecordingRequest& request, const FileOpener& open,
                       RecordingFiles& files) {
  const auto open_into = [&](std::unique_ptr<ByteSource>& source, const std::string& path,
                             bool unwrap) -> absl::Status {
    ASSIGN_OR_RETURN(auto opened, open(path));
    source = std::move(opened);
    return unwrap ? Unwrap(*source, path) : absl::OkStatus();
  };
  absl::Status status = open_into(files.data, request.path, request.format != "raw");
  if (!status.ok()) return status;
  const bool may_be_script = request.format == "auto" || request.format == "script";
  if (!request.timing_path.empty()) {
    if (!may_be_script) return BadInput("--timing is only for the output of `script`");
    return open_into(files.timing, request.timing_path, true);
  }
  const std::string log = may_be_script && request.path != "-" ? LogNamedByTiming(*files.data) : "";
  if (log.empty()) return status;
  // The pair has usually been moved, so the log is looked for beside its timing file.
  files.timing = std::move(files.data);
  const std::string folder = request.path.substr(0, request.path.rfind('/') + 1);
  status = open_into(files.data, folder + log.substr(log.rfind('/') + 1), true);
  if (status.ok()) return status;
  return BadInput(files.timing->name(),
                  ": is a timing file; pass its log, and this with --timing (", status.message(),
                  ")");
}

}  // namespace

std::vector<std::string> RecordingFormats() {
  return {"auto", "raw", "asciicast", "script", "ttyrec"};
}

absl::StatusOr<Size> RequestedSize(const RecordingRequest& request) {
  const Size size = {request.cols.value_or(Size().cols), request.rows.value_or(Size().rows)};
  if (size.cols < 1 || size.cols > kMaxCols) {
    return BadInput("--cols must be from 1 to ", kMaxCols, ", not ", size.cols);
  }
  if (size.rows < 1 || size.rows > kMaxRows) {
    return BadInput("--rows must be from 1 to ", kMaxRows, ", not ", size.rows);
  }
  return size;
}

absl::StatusOr<std::vector<std::string>> PlayRecording(const RecordingRequest& request,
                                                       RecordingSink& sink,
                                                       const FileOpener& open) {
  RecordingFiles files;
  absl::Status status = RequestedSize(request).status();
  if (status.ok()) status = OpenFiles(request, open, files);
  if (!status.ok()) return status;

  std::string_view format = files.timing == nullptr ? std::string_view(request.format) : "script";
  Player player(request, sink);
  for (ByteSource* source : {files.data.get(), files.timing.get()}) {
    if (source != nullptr) source->set_on_idle([&player] { player.Idle(); });
  }
  if (format == "auto") format = Recognise(*files.data, player);
  if (format == "asciicast") {
    PlayAsciicast(*files.data, player);
  } else if (format == "script") {
    PlayScript(*files.data, files.timing.get(), player);
  } else if (format == "ttyrec") {
    PlayTtyrec(*files.data, player);
  } else {
    PlayRaw(*files.data, player);
  }
  for (const ByteSource* source : {files.data.get(), files.timing.get()}) {
    if (source == nullptr) continue;
    // A read error explains whatever the reader made of the early end.
    if (!source->status().ok()) return source->status();
    if (source->cut_off() && !player.warned()) player.WarnCutOff(source->name());
  }
  return player.Finish();
}

}  // namespace gridcheck
