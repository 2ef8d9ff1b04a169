package khora.engine.plugin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Says why required plugins do not run, and what the user can do about it. An instance writes one message. */
final class MissingPlugins {
    private final List<BundleCandidate> candidates;
    private final Collection<InvalidFile> invalidFiles;

    /** The plugins whose own requirements are being explained. Meeting one of them again reveals a cycle. */
    private final Set<String> open = new HashSet<>();

    /** The plugins whose own requirements have been explained. Each is explained once, to keep the message short. */
    private final Set<String> explained = new HashSet<>();

    MissingPlugins(List<BundleCandidate> candidates, Collection<InvalidFile> invalidFiles) {
        this.candidates = candidates;
        this.invalidFiles = invalidFiles;
    }

    String explain(List<RequiredPlugin> missing) {
        List<String> parts = new ArrayList<>();
        for (RequiredPlugin plugin : missing) {
            parts.add("requires the plugin " + plugin + fateOf(plugin));
        }
        return "it " + String.join(". It also ", parts);
    }

    private String fateOf(RequiredPlugin plugin) {
        List<BundleCandidate> named = candidates.stream()
                .filter(each -> each.name().equals(plugin.name()) && !each.deleted)
                .toList();
        for (BundleCandidate each : named) {
            String why = each.exclusion != null ? each.exclusion.reason() : each.rejection;
            if (plugin.isMetBy(each.file) && why != null) {
                return ", and " + each.file.fileName() + " does not run: "
                        + (each.exclusion == null && !each.missing.isEmpty() ? explainRequirementsOf(each) : why);
            }
        }
        for (InvalidFile each : invalidFiles) {
            if (each.wasInstalledAs(plugin.name())) {
                return ", and " + each.jar().file().getFileName() + " does not run: " + each.reason();
            }
        }
        String found = named.isEmpty()
                ? ", which is not installed"
                : ", and " + named.getFirst().file.fileName() + " is version "
                        + named.getFirst().file.version();
        return found
                + (plugin.coordinates().isEmpty()
                        ? ". Put a jar that fits in the plugin folder (Khora's own are in its folder 'optional'), or install one with 'khora plugin add GROUP:ARTIFACT:VERSION'"
                        : ". Install it with 'khora plugin add " + plugin.coordinates() + "'");
    }

    private String explainRequirementsOf(BundleCandidate candidate) {
        if (explained.contains(candidate.name())) {
            return "see above";
        }
        if (!open.add(candidate.name())) {
            return "these plugins require each other";
        }
        String why = explain(candidate.missing);
        open.remove(candidate.name());
        explained.add(candidate.name());
        return why;
    }
}
