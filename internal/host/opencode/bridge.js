// Written by `hookmux install --host opencode`, which also replaces it. Change the rules, not
// this file: it only passes OpenCode's calls on to hookmux, and carries out the answers.
import { spawnSync } from "node:child_process";

export const Hookmux = async ({ client, directory }) => {
  const created = new Set(); // the sessions that began in this process
  const senders = new Map(); // by session: how payloads name it
  const replies = new Map(); // by session, while it has a turn: the model's latest text
  const running = new Set(); // the calls that were let through, until they end

  // It waits, since a headless client would leave in the middle of anything else.
  const run = (hook, payload) => {
    try {
      const { status, signal, error, stdout, stderr } = spawnSync("/bin/sh", ["-c", hook.command], {
        input: JSON.stringify(payload) + "\n",
        cwd: directory,
        timeout: hook.timeout * 1000,
        killSignal: "SIGKILL", // after a milder one it could hang on, or end as if it had no objection
        encoding: "utf8",
        maxBuffer: 1 << 28,
      });
      if (status !== 0) throw new Error(stderr?.trim() || error?.message || signal || `status ${status}`);
      const answer = JSON.parse(stdout || "{}");
      if (answer?.constructor !== Object) throw new Error("its output is no JSON object");
      return answer;
    } catch (error) {
      const reason = `hookmux did not answer: ${error.message}`;
      return hook.failClosed ? { decision: "deny", reason } : { systemMessage: reason };
    }
  };

  const tell = (message) => {
    if (process.argv.includes("run")) console.error(message); // there is no screen for a toast
    client.tui.showToast({ body: { message, variant: "warning", duration: 15000 } }).catch(() => {});
  };

  // Returns what hookmux adds to a call, and throws if it refuses it.
  const send = (event, id, members) => {
    const hook = settings.hooks[event]?.[0].hooks[0];
    if (!hook) return {};
    const answer = run(hook, { hook_event_name: event, ...senders.get(id), cwd: directory, ...members });
    if (answer.systemMessage) tell(answer.systemMessage);
    if (answer.continue === false) client.session.abort({ path: { id } }).catch(() => {});
    if (answer.decision === "deny") throw new Error(answer.reason);
    return answer.hookSpecificOutput ?? {};
  };

  // A subagent is a session of its own, which hookmux knows as an agent of the outermost one.
  const identify = async (id) => {
    if (!senders.has(id)) {
      const { parentID, agent } = (await client.session.get({ path: { id } })).data ?? {};
      const outer = parentID && (await identify(parentID));
      senders.set(id, outer ? { ...outer, agent_id: id, agent_type: agent } : { session_id: id });
    }
    return senders.get(id);
  };

  const call = ({ tool, callID }, args) => ({ tool_name: tool, tool_use_id: callID, tool_input: args ?? {} });

  const gate = async (input, args) => {
    await identify(input.sessionID);
    const { updatedInput } = send("PreToolUse", input.sessionID, call(input, args));
    if (!updatedInput) return;
    for (const name of Object.keys(args)) delete args[name]; // another object would be ignored
    Object.assign(args, updatedInput);
  };

  // A throw skips the later plugins. So the first bridge asks the user's and the project's
  // rules alike, or `hookmux allow` could never get a call past both.
  const bridges = (client[Symbol.for("hookmux")] ??= { gates: [], passed: new WeakSet() });
  bridges.gates.push(gate);

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const prompt = parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\n");
      const add = ({ additionalContext: text }) => {
        const id = `${parts.at(-1)?.id ?? "prt_" + message.id}h`; // parts are shown in the order of their ids
        if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
      };
      // The event of a new session takes no answer, and one that is resumed has none.
      if (!senders.has(sessionID)) {
        const { agent_id } = await identify(sessionID);
        const source = created.has(sessionID) ? "startup" : "resume";
        add(agent_id ? send("SubagentStart", sessionID) : send("SessionStart", sessionID, { source }));
      }
      add(send("UserPromptSubmit", sessionID, { prompt }));
      replies.set(sessionID, "");
    },

    "tool.execute.before": async (input, output) => {
      const reasons = [];
      for (const gate of bridges.passed.has(output) ? [] : bridges.gates) {
        await gate(input, output.args).catch((error) => reasons.push(error.message));
      }
      if (reasons.length > 0) throw new Error(reasons.join("\n"));
      bridges.passed.add(output);
      running.add(input.callID);
    },

    "tool.execute.after": async (input, output) => {
      running.delete(input.callID);
      const members = { ...call(input, input.args), tool_response: output };
      const { additionalContext: text } = send("PostToolUse", input.sessionID, members);
      if (!text || !output) return;
      if (output.content) output.content.push({ type: "text", text }); // from an MCP server
      else output.output += `\n\n${text}`;
    },

    event: async ({ event: { type, properties } }) => {
      const { sessionID: id, part } = properties ?? {};
      if (type === "session.created") {
        created.add(id);
      } else if (type === "session.idle" && replies.has(id)) {
        const last_assistant_message = replies.get(id);
        replies.delete(id);
        send(senders.get(id).agent_id ? "SubagentStop" : "Stop", id, { last_assistant_message });
      } else if (type === "message.part.updated" && part.type === "text" && part.time?.end) {
        if (replies.has(id)) replies.set(id, part.text);
      } else if (type === "message.part.updated" && part.state?.status === "error" && running.delete(part.callID)) {
        send("PostToolUse", id, { ...call(part, part.state.input), error: part.state.error });
      }
    },
  };
};

// prettier-ignore
const settings = 