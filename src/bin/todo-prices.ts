// A bundle of its own, which only src/features/cost/prices/price-list.ts loads.
export { listRates } from '../features/cost/prices/list-prices.ts';
