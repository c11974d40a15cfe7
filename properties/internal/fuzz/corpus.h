// Makes the committed corpus. It stands apart from the campaign's generators, so that tuning those
// leaves it alone.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gridcheck {

std::vector<std::string> StreamCorpus(uint64_t seed);
std::vector<std::string> SeedFileCorpus();
std::vector<std::string> SubjectFileCorpus();
std::vector<std::string> AdapterReplyCorpus();
std::vector<std::string> TerminalReplyCorpus();

}  // namespace gridcheck
