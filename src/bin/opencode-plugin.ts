export { TodoTui } from '../features/agents/clients/opencode/plugin.ts';
